#pragma once

#include <functional>

#include "runtime/motion/travel.h"
#include "runtime/program/script.h"

/// Interrupting cues on a live stage. No function here changes a pose at or before its `time`.
namespace troupe {

/// Interrupts the chosen cues at `time`, and drops those that have not begun. It also cuts the listeners'
/// reactions to a cut line, the partner's part in a cut touch, and all travel that follows cut travel.
/// Returns the actors who will no longer arrive where they were going.
std::vector<Id<Actor>> cut_cues(Program& program, const std::function<bool(CueId)>& is_chosen, Time time);

/// Cuts short each walk that would now run into one of `actors`, except the walks of script number `spared`.
void stop_short_of(Program& program, std::vector<Id<Actor>> actors, std::uint64_t spared, Time time);

/// Drops the chosen cues that start from `from` on, and fades those that are under way then. They must not
/// move the feet.
void withdraw_cues(Actor& actor, const std::function<bool(const Cue&)>& is_chosen, Time from);

/// When the actor's feet come to rest after its interrupted cues or, with `from_all`, after all its cues.
Time feet_busy_until(const Actor& actor, const TravelPlan& plan, const Library& library, bool from_all);

}  // namespace troupe
