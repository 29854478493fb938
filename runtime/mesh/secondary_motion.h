#pragma once

#include <vector>

#include "runtime/base/time.h"
#include "runtime/body/rotation.h"

namespace troupe {

/// How far something loose is behind the joint that it hangs from, in world space.
struct Lag {
  Vector3 shift = Vector3::Zero();  ///< Metres.
  Vector3 turn = Vector3::Zero();   ///< About the joint: the axis, times radians.

  bool operator==(const Lag&) const = default;
};

struct Tears {
  float run = 0;      ///< How far down the cheeks they have come, from 0 to 1.
  float wetness = 0;  ///< From 1 while they flow to 0 once they have dried.
  Time time{};        ///< Drops roll down as it passes.
};

/// What the last few moments have left on a body, which one pose cannot tell.
struct SecondaryMotion {
  Lag hair;   ///< Behind the skull.
  Lag cloth;  ///< Behind the pelvis.
  Tears tears;

  /// For an avatar with spring bones: its poses before this one, the oldest first and `trail_rate` to a
  /// second.
  std::vector<Pose> trail;
  static constexpr int trail_rate = 15;
};

}  // namespace troupe
