#include "player/serve/live_camera.h"

#include "runtime/base/curves.h"
#include "runtime/program/cast.h"

namespace troupe::live {
namespace {

struct Operating {
  Time glide = std::chrono::milliseconds(1200);
  Time foresight = std::chrono::seconds(1);  ///< It frames people where they will be by then.
  float worth_a_move = 0.35F;                ///< Metres.
  float worth_a_turn = radians(70);
};
constexpr Operating operating;

bool has_written_shots(const Program& program) {
  return program.shots && std::ranges::any_of(program.shots->list, [](const Shot& shot) {
           return shot.kind != ShotKind::automatic;
         });
}

bool has_moved(const Actor& framed, const GroundTrack& ground, Time time) {
  const Placement place = ground.place_at(time);
  if (framed.is_present != ground.is_present_at(time)) return true;
  return framed.is_present &&
         (framed.seated.has_value() != (ground.seating_at(time).depth > 0) ||
          (place.position - framed.start.position).norm() > operating.worth_a_move ||
          std::abs(wrap_angle(place.heading - framed.start.heading)) > operating.worth_a_turn);
}

}  // namespace

LiveCamera::LiveCamera(const Program& opening, const ViewWish& wish)
    : aspect_(static_cast<float>(wish.aspect_percent) / 100) {
  if (!wish.shot && !wish.actor && has_written_shots(opening)) {
    written_shots_.emplace(written_.emplace(opening), choice_, aspect_);
    return;
  }
  // One who talks to the user is seen from the waist up.
  const std::vector<Id<Actor>> cast = cast_of(opening);
  const std::optional<Id<Actor>> followed = !wish.actor && cast.size() == 1 ? cast.front() : wish.actor;
  choice_ = {.shot = wish.shot.value_or(followed ? ShotKind::medium : ShotKind::wide),
             .actor = followed.value_or(Id<Actor>()).index,
             .singled_out = followed.has_value()};
}

Camera LiveCamera::framing_of(Program still) const {
  for (Actor& actor : still.actors) actor.cues.clear();
  still.duration = operating.glide;
  const Performance performance(std::move(still));
  return CameraPlan(performance, choice_, aspect_).camera_at(Time());
}

Camera LiveCamera::at(const StageFrame& frame) {
  const Time now = frame.time();
  if (written_shots_) return written_shots_->camera_at(now);
  bool is_stale = framed_.empty();
  for (std::size_t actor = 0; actor < framed_.size() && now >= set_at_ + operating.glide; ++actor) {
    is_stale |=
        (!choice_.singled_out || actor == choice_.actor) &&
        has_moved(framed_[actor], frame.revision->performance.ground(actor), now + operating.foresight);
  }
  if (is_stale) {
    Program still = stage_at(frame.program(), now + operating.foresight);
    const bool is_first = std::exchange(framed_, still.actors).empty();
    from_ = std::exchange(to_, framing_of(std::move(still)));
    if (is_first) from_ = to_;
    set_at_ = now;
  }
  return on_the_way(from_, to_, ease(progress(now, set_at_, set_at_ + operating.glide)));
}

}  // namespace troupe::live
