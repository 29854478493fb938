#pragma once

#include "runtime/motion/travel.h"

namespace troupe {

/// When an action's points fall, given the time that its travel takes. Nothing else depends on where
/// the actor stands.
Phases phases_of(const Action& action, const Library& library, Time travel);

/// The body parameters that a cue drives, apart from travel.
BodyMask driven_by(const Cue& cue, const Library& library, const Skeleton& skeleton, const Travel& travel);

}  // namespace troupe
