#pragma once

#include "runtime/mesh/secondary_motion.h"
#include "runtime/motion/performance.h"

namespace troupe {

/// How an actor's hair and clothes lag, and how its tears run. It is worked out from a few earlier poses, so
/// it is as pure a function of time as they are. `now` is the pose at `time`.
SecondaryMotion secondary_motion_at(const Performance& performance, std::size_t actor, Time time,
                                    const Pose& now);

}  // namespace troupe
