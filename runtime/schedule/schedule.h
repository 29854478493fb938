#pragma once

#include "runtime/motion/travel.h"
#include "runtime/schedule/hindrance.h"

namespace troupe {

/// Cues that each wait for the next, and the last for the first.
using Cycle = std::vector<CueId>;

struct Schedule {
  std::vector<CueId> order;                  ///< Every cue, after the one that it waits for.
  std::vector<Cycle> cycles;                 ///< Where there is one, no cue has a time.
  std::optional<CueId> unsettled;            ///< A cue whose length was still changing after the last round.
  std::vector<std::vector<Travel>> travels;  ///< By actor and cue.
  std::vector<Hindrance> hindrances;
};

/// The constraint of a cue that is on a live stage already, and so must keep its start.
inline Constraint keeping(const Cue& cue) {
  return {.cut_at = is_cut(cue) ? cue.end : Time::max(), .is_kept = true};
}

/// Gives every cue of the script its start, phases and end, and the program its duration.
///
/// Start times follow from the constraints and the lengths, and the lengths of travel follow from where
/// the actor then stands. The two are worked out in turn until neither changes. A start may come out
/// before zero, and a cue that starts after its cut ends before it starts.
///
/// What depends on other actors is stored in the cues: the point of a target that is an actor, the way of a
/// walk that has a goal, and the approach and meeting point of a touch. The cue of a touch's partner must
/// start with the leader's.
Schedule schedule(Script& script);

}  // namespace troupe
