#include "runtime/motion/ground_track.h"

#include "runtime/motion/lying.h"
#include "runtime/motion/sitting.h"

namespace troupe {

Placement GroundTrack::place_at(Time time) const {
  const auto next = std::ranges::upper_bound(stretches, time, {}, &Stretch::start);
  return next == stretches.begin() ? start : std::prev(next)->place_at(time);
}

Vector2 GroundTrack::velocity_at(Time time) const {
  constexpr Time moment = std::chrono::milliseconds(40);
  return (place_at(time).position - place_at(time - moment).position) / short_seconds(moment);
}

bool GroundTrack::is_present_at(Time time) const {
  const auto changes = std::ranges::upper_bound(presence_changes, time) - presence_changes.begin();
  return starts_present == (changes % 2 == 0);
}

Time GroundTrack::next_presence_change(Time time) const {
  const auto next = std::ranges::upper_bound(presence_changes, time);
  return next != presence_changes.end() ? *next : Time::max() / 2;
}

const SeatChange* GroundTrack::seat_change_at(Time time) const {
  const auto next = std::ranges::upper_bound(seat_changes, time, {}, &SeatChange::start);
  return next != seat_changes.begin() ? &*std::prev(next) : nullptr;
}

Seating GroundTrack::seating_at(Time time) const {
  const SeatChange* change = seat_change_at(time);
  if (change == nullptr) return {};
  const float level = std::lerp(change->from, change->to, ease(progress(time, change->start, change->end)));
  const float depth = std::min(level, 1.0F);
  const SitAction& sit = change->sit;
  constexpr float rounding = 1e-4F;
  const float tuck_left =
      sit.tuck > 0 && depth > 0 ? sit.tuck - (place_at(time).position - change->stood).norm() : 0;
  return {depth,
          std::sin(pi * std::pow(depth, 1.35F)),
          change->seat_height,
          sit.stance,
          level - depth,
          sit.berth,
          std::abs(tuck_left) < rounding ? 0 : tuck_left};
}

Vector3 Presence::eyes_at(Time time) const {
  const Placement place = ground.place_at(time);
  const Seating seating = ground.seating_at(time);
  const Vector3& eye = skeleton.centre[Joint::l_eyeball_joint];
  const Vector2 floor =
      place.position + turned({0, eye.z() - seating.depth * seat_distance(skeleton)}, place.heading);
  const Vector3 upright(floor.x(), eye.y() - seated_drop(skeleton, seating), floor.y());
  return upright + seating.recline * (eyes_when_lying(skeleton, seating, place) - upright);
}

Vector3 target_point(const Target& target, const Skeleton& skeleton, const Placement& place) {
  constexpr float camera_distance = 20;
  return target.point.value_or(Vector3(place.position.x(), skeleton.centre[Joint::l_eyeball_joint].y(),
                                       place.position.y() + camera_distance));
}

}  // namespace troupe
