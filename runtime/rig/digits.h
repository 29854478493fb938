#pragma once

#include "runtime/rig/rig_motion.h"

namespace troupe {

/// Unmaps the digits of a hand that has too few of them, or whose fingers never bend: recordings that did not
/// capture them leave them stiff and spread.
void drop_idle_digits(const RigMotion& motion, BoneMap& bones);

/// All parameters but those of a hand with no digits.
BodyMask driven_by(const BoneMap& bones);

/// Bends the fingers and the finger joints that the rig lacks as their neighbours bend.
void fill_in_fingers(const BoneMap& bones, BodyPose& pose);

}  // namespace troupe
