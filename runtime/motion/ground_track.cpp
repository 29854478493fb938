#include "runtime/motion/ground_track.h"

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

Seating GroundTrack::seating_at(Time time) const {
  const auto next = std::ranges::upper_bound(seat_changes, time, {}, &SeatChange::start);
  if (next == seat_changes.begin()) return {};
  const SeatChange& change = *std::prev(next);
  const float depth = std::lerp(change.from, change.to, ease(progress(time, change.start, change.end)));
  return {depth, std::sin(pi * std::pow(depth, 1.35F)), change.seat_height};
}

Vector3 Presence::eyes_at(Time time) const {
  const Placement place = ground.place_at(time);
  const Seating seating = ground.seating_at(time);
  const Vector3& eye = skeleton.centre[Joint::l_eyeball_joint];
  const Vector2 floor =
      place.position + turned({0, eye.z() - seating.depth * seat_distance(skeleton)}, place.heading);
  return {floor.x(), eye.y() - seated_drop(skeleton, seating), floor.y()};
}

Vector3 target_point(const Target& target, const Skeleton& skeleton, const Placement& place) {
  constexpr float camera_distance = 20;
  return target.point.value_or(Vector3(place.position.x(), skeleton.centre[Joint::l_eyeball_joint].y(),
                                       place.position.y() + camera_distance));
}

}  // namespace troupe
