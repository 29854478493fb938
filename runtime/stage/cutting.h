#pragma once

#include "runtime/motion/travel.h"

namespace troupe {

/// Interrupts an actor's cues at `time` and drops those to come, and likewise the partner's part in a touch
/// and the listeners' answers to a line. No pose up to `time` changes.
void cut_cues(Program& program, Id<Actor> actor, Time time);

/// When the feet come to rest from the cues that were interrupted or, with `from_all`, from any cue.
Time feet_busy_until(const Actor& actor, const TravelPlan& plan, const Library& library, bool from_all);

}  // namespace troupe
