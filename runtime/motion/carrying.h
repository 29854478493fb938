#pragma once

#include "runtime/motion/performance.h"
#include "runtime/scenery/prop_pose.h"

namespace troupe {

/// One of the performance's own props at a moment: in a hand, at rest, or on its way from one to the other.
PropPose prop_pose(const Performance& performance, const Prop& prop, Time time);

/// Whether a prop ever leaves the pose that it starts in.
bool ever_moves(const Performance& performance, const Prop& prop);

}  // namespace troupe
