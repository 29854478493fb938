#pragma once

#include <span>

#include "runtime/program/program.h"

namespace troupe {

/// A gathering that has been directed again, with no decision changed before `from`.
struct Redirection {
  const Program& opening;                    ///< The cues refer to its library.
  std::span<const std::vector<Cue>> before;  ///< The old cues by actor; `after` has the new.
  std::span<const std::vector<Cue>> after;
  Time from;
};

bool is_of_gathering(const Cue& cue);

/// Whether a change at `from` leaves every pose up to `shown` as it is.
bool can_change_at(const Program& live, Time shown, Time from);

/// The actors who still follow the gathering's old plan: no script has moved them or dropped their cues.
std::vector<Id<Actor>> followers_of(const Program& live, const Redirection& redirection);

/// Drops an actor's gathering cues that start at or after `from`, and fades those under way that the new plan
/// ends sooner. Returns the cues that take their place, in terms of the live library.
std::vector<Cue> make_way(Program& live, Id<Actor> id, const Redirection& redirection);

}  // namespace troupe
