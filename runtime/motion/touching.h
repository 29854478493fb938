#pragma once

#include "runtime/motion/holding.h"
#include "runtime/motion/travel.h"

namespace troupe {

/// The hands meet at the stroke, and part at `relax`.
Phases touch_phases(const TouchAction& touch);

/// Looks at the partner, bends as far as is needed, and puts the palm at the meeting point in every frame.
/// Both partners follow the same point, so neither needs the other's pose.
void add_touching(const Cue& cue, const Travel& travel, const PropSetting& setting, Layers& layers);

}  // namespace troupe
