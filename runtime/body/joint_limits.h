#pragma once

#include "runtime/body/rotation.h"

namespace troupe {

/// In radians.
struct AngleRange {
  float lowest = 0;
  float highest = 0;
};

/// How far a healthy person can turn a parameter. The shoulder's three are free: see `shoulder_excess`.
AngleRange limits_of(Bap bap);

float within_limits(Bap bap, float angle);

/// By how many radians the upper arm has left the cone that it can reach, or has twisted too far in it.
float shoulder_excess(Side side, const BodyPose& pose);

/// The rotation in the middle of a shoulder's range. All that the shoulder can do is within half a turn of
/// it.
Rotation shoulder_middle(Side side);

/// Turns a joint back inside its limits, if it has passed them.
void keep_within_limits(Joint joint, BodyPose& pose);

}  // namespace troupe
