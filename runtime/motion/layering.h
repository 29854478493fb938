#pragma once

#include "runtime/motion/layer.h"
#include "runtime/motion/travel.h"

namespace troupe {

/// Turns an actor's cues into layers. They refer to the program, which must outlive them.
Layers layers_of(const Actor& actor, const Program& program, const Skeleton& skeleton,
                 const TravelPlan& plan);

}  // namespace troupe
