#pragma once

#include "runtime/body/kinematics.h"

namespace troupe {

/// Where an arm or a leg should put its end. Positions are in the pose's own space, in metres.
struct Reach {
  Joint end;  ///< A wrist or an ankle.
  Vector3 goal;
  Vector3 bend_toward;  ///< The direction in which the elbow or the knee points.
};

/// Turns the limb's two upper joints; the elbow or knee stays within its limits. `base` is the frame of
/// the joint that the limb hangs from. Returns the distance still left to the goal.
float reach(const Skeleton& skeleton, const JointFrame& base, const Reach& limb, BodyPose& pose);

}  // namespace troupe
