#pragma once

#include "runtime/motion/ground_track.h"
#include "runtime/program/scenery.h"

namespace troupe {

/// The floor that something takes: a rectangle, grown all round by `radius`.
struct FloorPatch {
  Placement place;
  Vector2 half_size = Vector2::Zero();
  float radius = 0;

  /// In metres; negative inside.
  float distance_to(const Vector2& point) const;
};

inline FloorPatch patch_of(const Obstacle& obstacle) { return {obstacle.place, obstacle.half_size}; }

/// False for what this body walks under, or over.
bool is_in_the_way(const Obstacle& obstacle, const Skeleton& skeleton);

/// Half the width of the shoulders: the room that a body needs around its middle.
float body_radius(const Skeleton& skeleton);

/// The middle of a body: over its feet, or behind them when it sits.
Vector2 body_middle(const Presence& presence, Time time);

/// Where someone next stands still, from `time` on.
Vector2 resting_place(const Presence& presence, Time time);

/// Metres that two bodies never come within, however small they are.
inline constexpr float least_apart = 0.35F;

/// Under the hips: the feet's own place, or the seat behind it.
Vector2 hips_at(const Presence& presence, Time time);

/// The line on the floor from the feet to the hips, which is a point for one who stands. It is far from
/// everything for one who is not present.
FloorPatch patch_under(const Presence& presence, Time time);

/// Nearer than this share of the room that it needs, a body is seen to be in something.
inline constexpr float visible_overlap = 0.7F;

/// The obstacle that a body standing at `point` is in, if any.
const Obstacle* obstacle_at(const Scenery* scenery, const Skeleton& skeleton, const Vector2& point);

}  // namespace troupe
