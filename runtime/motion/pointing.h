#pragma once

#include "runtime/motion/layer.h"
#include "runtime/motion/travel.h"

namespace troupe {

/// The phases of pointing that begins with a turn lasting `turning`.
Phases pointing_phases(const PointAction& point, Time turning);

/// The hand that the author chose, or the one nearer the target once the actor has turned.
Side pointing_side(const PointAction& point, const Skeleton& skeleton, const Placement& place);

/// Aims the line from shoulder to fingertip at the target in every frame, and glances there.
void add_pointing(const Cue& cue, const Travel& travel, const Skeleton& skeleton, Layers& layers);

}  // namespace troupe
