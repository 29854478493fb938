#pragma once

#include "runtime/motion/holding.h"
#include "runtime/motion/travel.h"

namespace troupe {

/// Turns an actor's cues into layers. They refer to the program, which must outlive them.
Layers layers_of(const Actor& actor, const PropSetting& props, const TravelPlan& plan);

}  // namespace troupe
