#pragma once

#include "runtime/motion/layer.h"
#include "runtime/motion/travel.h"

namespace troupe {

/// The body of an actor who steps: legs on the footprints, hips that sway, arms that swing. Above the
/// hips it gives way to any other cue of its priority.
void add_walking(const Cue& cue, const Travel& travel, const Skeleton& skeleton, Layers& layers);

/// A walker looks ahead and rolls off a foot before it lifts. So once the moment `shown` has been seen, the
/// ground track cannot change before this time.
Time feet_committed_until(std::span<const Travel> travels, Time shown);

}  // namespace troupe
