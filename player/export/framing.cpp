#include "player/export/framing.h"

#include <mutex>

#include "player/export/camera_placing.h"
#include "player/export/lone_framing.h"

namespace troupe {
namespace {

/// The scene's own, or the one that the command line puts in their place.
Shots shots_of(const Take& take) {
  const RenderRequest& request = take.request;
  if (!request.shot && !take.singled_out && request.orbit == 0) {
    const std::shared_ptr<const Shots>& written = take.performance.program().shots;
    return written ? *written : Shots();
  }
  Shot shot{.kind = request.shot.value_or(take.singled_out ? ShotKind::medium : ShotKind::wide)};
  if (take.singled_out) shot.on = {{static_cast<std::uint32_t>(take.actor)}};
  if (request.orbit != 0) shot.orbit = request.orbit;
  return {{shot}};
}

/// The eye swings round the target, so that it does not pass through the actors.
Camera on_the_way(const Camera& from, const Camera& to, float share) {
  const Vector3 first = from.eye - from.target;
  const Vector3 last = to.eye - to.target;
  const float heading = heading_of(on_floor(first));
  const Vector2 floor = turned({0, std::lerp(on_floor(first).norm(), on_floor(last).norm(), share)},
                               heading + share * wrap_angle(heading_of(on_floor(last)) - heading));
  const Vector3 target = from.target + share * (to.target - from.target);
  return {target + Vector3(floor.x(), std::lerp(first.y(), last.y(), share), floor.y()), target,
          std::lerp(from.field_of_view, to.field_of_view, share)};
}

/// The cameras of a scene. Each is placed when it is first asked for.
class SceneCameras {
 public:
  SceneCameras(const Take& take, ImageSize size)
      : stand_ins_(take.performance.program(), take.request.performance.in_place),
        setups_(setups_of(stand_ins_.program(), shots_of(take))),
        aspect_(static_cast<float>(size.width) / static_cast<float>(size.height)),
        placed_(setups_.size()) {}

  std::size_t setup_at(Time time) const {
    const auto next = std::ranges::upper_bound(setups_.begin() + 1, setups_.end(), time, {},
                                               [](const Setup& setup) { return setup.span.start; });
    return static_cast<std::size_t>(next - setups_.begin()) - 1;
  }

  const std::vector<Setup>& setups() const { return setups_; }

  const PlacedCamera& placed(std::size_t setup) const {
    const std::scoped_lock lock(placing_);
    if (!placed_[setup]) placed_[setup] = place_camera(setups_[setup], stand_ins_, aspect_);
    return *placed_[setup];
  }

  Camera camera_at(Time time) const {
    const std::size_t setup = setup_at(time);
    const Interval& span = setups_[setup].span;
    const Time arrival = std::min(span.start + setups_[setup].shot.move, span.end);
    if (setup == 0 || time >= arrival) return zoomed(setup, time);
    return on_the_way(zoomed(setup - 1, time), zoomed(setup, time),
                      ease(progress(time, span.start, arrival)));
  }

 private:
  /// The tight end of a zoom is the picture that was composed, so the subjects never leave it.
  Camera zoomed(std::size_t setup, Time time) const {
    Camera camera = placed(setup).at(stand_ins_, time);
    const Shot& shot = setups_[setup].shot;
    if (shot.zoom == 1) return camera;
    const float at_start = shot.kind == ShotKind::free ? 1 : std::max(shot.zoom, 1.0F);
    const float share = ease(progress(time, setups_[setup].span.start, setups_[setup].span.end));
    camera.field_of_view =
        2 * std::atan(std::tan(camera.field_of_view / 2) * at_start / std::pow(shot.zoom, share));
    return camera;
  }

  StandIns stand_ins_;
  std::vector<Setup> setups_;
  float aspect_;
  mutable std::mutex placing_;
  mutable std::vector<std::optional<PlacedCamera>> placed_;
};

}  // namespace

struct Framing::Crew {
  std::optional<SceneCameras> scene;
  std::optional<LoneFraming> lone;
};

Framing::Framing(const Take& take, ImageSize size) : crew_(std::make_unique<Crew>()) {
  const Program& program = take.performance.program();
  if (program.scenery || program.shots) {
    crew_->scene.emplace(take, size);
  } else {
    crew_->lone.emplace(take, size);
  }
}

Framing::Framing(Framing&&) noexcept = default;
Framing::~Framing() = default;

Camera Framing::camera_at(Time time) const {
  return crew_->scene ? crew_->scene->camera_at(time) : crew_->lone->camera_at(time);
}

std::vector<Time> Framing::cuts() const {
  if (!crew_->scene) return {Time()};
  std::vector<Time> starts;
  for (const Setup& setup : crew_->scene->setups()) starts.push_back(setup.span.start);
  return starts;
}

bool Framing::has_low_faces(Time time) const {
  return crew_->scene && crew_->scene->placed(crew_->scene->setup_at(time)).has_low_faces;
}

}  // namespace troupe
