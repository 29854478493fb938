#include "runtime/camera/camera_plan.h"

#include <mutex>

#include "runtime/base/map_to_vector.h"
#include "runtime/camera/camera_placing.h"
#include "runtime/camera/lone_framing.h"
#include "runtime/camera/slide_camera.h"

namespace troupe {
namespace {

/// The scene's own, or the one that the command line puts in their place.
Shots shots_of(const Program& program, const CameraChoice& choice) {
  if (!choice.shot && !choice.singled_out && !choice.orbit) return program.shots ? *program.shots : Shots();
  Shot shot{.kind = choice.shot.value_or(choice.singled_out ? ShotKind::medium : ShotKind::wide)};
  if (choice.singled_out) shot.on = {{static_cast<std::uint32_t>(choice.actor)}};
  shot.orbit = choice.orbit;
  return {{shot}};
}

/// The cameras of a scene. Each is placed when it is first asked for.
class SceneCameras {
 public:
  SceneCameras(const Program& program, const CameraChoice& choice, float aspect)
      : stand_ins_(program, choice.in_place),
        setups_(setups_of(stand_ins_.program(), shots_of(program, choice))),
        aspect_(aspect),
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

  CameraPlan::Slide slide_of(std::size_t setup) const {
    const Shot& shot = setups_[setup].shot;
    const Prop* screen = shot.layout != SlideLayout::room && shot.look
                             ? prop_named(stand_ins_.program().scenery.get(), shot.look->name)
                             : nullptr;
    return screen != nullptr && screen->page ? CameraPlan::Slide{screen, shot.layout} : CameraPlan::Slide();
  }

 private:
  /// Whoever is nearest to the screen as the shot begins.
  std::optional<Vector3> presenters_eyes(const Prop& screen, Time time) const {
    std::optional<Vector3> nearest;
    for (const Id<Actor> actor : stand_ins_.attendance().in_view_at(time)) {
      const Vector3 eyes = stand_ins_.eyes_of(actor, time);
      if (!nearest || (eyes - screen.position).norm() < (*nearest - screen.position).norm()) nearest = eyes;
    }
    return nearest;
  }

  /// The tight end of a zoom is the picture that was composed, so the subjects never leave it.
  Camera zoomed(std::size_t setup, Time time) const {
    if (const Prop* screen = slide_of(setup).screen)
      return slide_camera(*screen, presenters_eyes(*screen, setups_[setup].span.start), aspect_);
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

struct CameraPlan::Cameras {
  std::optional<SceneCameras> scene;
  std::optional<LoneFraming> lone;
};

CameraPlan::CameraPlan(const Performance& performance, const CameraChoice& choice, float aspect)
    : cameras_(std::make_unique<Cameras>()) {
  const Program& program = performance.program();
  if (program.scenery || program.shots) {
    cameras_->scene.emplace(program, choice, aspect);
  } else {
    cameras_->lone.emplace(performance, choice, aspect);
  }
}

CameraPlan::CameraPlan(CameraPlan&&) noexcept = default;
CameraPlan::~CameraPlan() = default;

Camera CameraPlan::camera_at(Time time) const {
  return cameras_->scene ? cameras_->scene->camera_at(time) : cameras_->lone->camera_at(time);
}

CameraPlan::Slide CameraPlan::slide_at(Time time) const {
  return cameras_->scene ? cameras_->scene->slide_of(cameras_->scene->setup_at(time)) : Slide();
}

std::vector<Time> CameraPlan::cuts() const {
  if (!cameras_->scene) return {Time()};
  return map_to_vector(cameras_->scene->setups(), [](const Setup& setup) { return setup.span.start; });
}

bool CameraPlan::has_low_faces(Time time) const {
  return cameras_->scene && slide_at(time).screen == nullptr &&
         cameras_->scene->placed(cameras_->scene->setup_at(time)).has_low_faces;
}

}  // namespace troupe
