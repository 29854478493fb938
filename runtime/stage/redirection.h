#pragma once

#include <span>

#include "runtime/program/program.h"

namespace troupe {

/// A gathering that has been directed again, with no decision changed before `from`.
struct Redirection {
  const Program& opening;                    ///< Whose library the cues refer to.
  std::span<const std::vector<Cue>> before;  ///< By actor, as is the next.
  std::span<const std::vector<Cue>> after;
  Time from;
};

bool is_of_gathering(const Cue& cue);

/// Whether a change at `from` leaves every pose up to `shown` as it is.
bool can_change_at(const Program& live, Time shown, Time from);

/// The actors who are still where the gathering has them, with all its cues before them.
std::vector<Id<Actor>> followers_of(const Program& live, const Redirection& redirection);

/// Drops an actor's cues of the gathering that start from then on, and fades those under way that are now
/// shorter. Returns the cues that take their place, in terms of the live library.
std::vector<Cue> make_way(Program& live, Id<Actor> id, const Redirection& redirection);

}  // namespace troupe
