#pragma once

#include "runtime/body/kinematics.h"
#include "runtime/motion/performance.h"
#include "runtime/program/scenery.h"

namespace troupe {

/// Where the middle of a prop's base is in the world, and how the prop has turned from facing +Z: at rest,
/// in a hand, or passing from one hand to another.
JointFrame prop_frame(const Performance& performance, const Prop& prop, Time time);

}  // namespace troupe
