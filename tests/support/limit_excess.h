#pragma once

#include "runtime/body/joint_limits.h"

namespace troupe {

/// By how many radians a joint has passed its limits; zero within them.
inline float limit_excess(Joint joint, const BodyPose& pose) {
  if (joint == Joint::l_shoulder) return shoulder_excess(Side::left, pose);
  if (joint == Joint::r_shoulder) return shoulder_excess(Side::right, pose);
  float excess = 0;
  for (const Bap bap : rotations_of(joint)) {
    excess = std::max(excess, std::abs(pose[bap] - within_limits(bap, pose[bap])));
  }
  return excess;
}

}  // namespace troupe
