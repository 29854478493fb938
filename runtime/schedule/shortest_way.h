#pragma once

#include <span>

#include "runtime/motion/obstruction.h"

namespace troupe {

/// The floor between two points. Each patch is already grown by the room that the walker needs.
struct Crossing {
  Vector2 from;
  Vector2 to;
  std::vector<FloorPatch> patches;

  /// By how many metres a point is further from a patch than it must be, given a wish for `margin` more.
  /// One who starts or ends close to a patch, as at a seat, may be as close for the step that this takes.
  float slack(const FloorPatch& patch, const Vector2& point, float margin) const;

  bool is_clear(const FloorPatch& patch, const Vector2& a, const Vector2& b, float margin) const;
};

/// The corners of the shortest way, ending with `to`; none where there is no way.
std::vector<Vector2> shortest_way(const Crossing& crossing, float margin);

}  // namespace troupe
