#pragma once

#include "runtime/stage/gatherings/performer.h"

namespace troupe::gatherings {

bool needs_hands(const social::Display& display, const Library& library);
bool needs_face(const social::Display& display, const Library& library);

/// One showing of a display in the performer's own style. A posture is held until `held_until`.
Cue display_cue(const Performer& performer, const social::Display& display, const Activity& activity,
                Time start, Dice& dice, std::optional<Time> held_until = {});

}  // namespace troupe::gatherings
