#pragma once

#include <functional>

#include "runtime/motion/travel.h"
#include "runtime/program/script.h"

/// No pose up to the `time` that these are given changes.
namespace troupe {

/// Interrupts the chosen cues at `time`, and drops those of them that are still to come. With them go the
/// listeners' answers to a line, the partner's part in a touch, and the travel that was to follow theirs.
/// Returns the actors who will not be where they were going.
std::vector<Id<Actor>> cut_cues(Program& program, const std::function<bool(CueId)>& is_chosen, Time time);

/// Has those who would now walk into one of these actors stop short, but for the walks of the script
/// `spared`.
void stop_short_of(Program& program, std::vector<Id<Actor>> actors, std::uint64_t spared, Time time);

/// Interrupts the cue at `index` of a plan, so that it has faded by `end`, but no earlier than `time`.
void fade_out(Cue& cue, const TravelPlan& plan, std::size_t index, Time time, Time end);

/// When the feet come to rest from the cues that were interrupted or, with `from_all`, from any cue.
Time feet_busy_until(const Actor& actor, const TravelPlan& plan, const Library& library, bool from_all);

}  // namespace troupe
