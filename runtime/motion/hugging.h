#pragma once

#include "runtime/motion/holding.h"
#include "runtime/motion/travel.h"

namespace troupe {

/// One actor's part in a hug, which closes through `held`. A hand that holds something stays out of it.
void add_hug(const Cue& cue, const Travel& travel, const Fade& held, const PropSetting& setting,
             Layers& layers);

}  // namespace troupe
