#pragma once

#include <set>
#include <span>

#include "runtime/program/direction.h"
#include "runtime/program/program.h"
#include "runtime/speech/voices.h"

namespace troupe {

/// Adds the automatic cues that a scene asks for. A program with no `direction` is left as it is.
Result<> direct(Program& program, const Voices& voices);

/// Directs with no voices: a gathering only mouths its phrases, and the lengths of characters' lines are
/// estimated. If a character's rules loop, the program is left undirected.
void direct(Program& program);

/// What a live stage begins with, before its characters and gatherings have decided anything.
Program live_opening_of(Program program);

/// Without its characters and its gatherings.
Direction dialogue_only(const Direction& direction);
/// That, for a program whose library is `into`.
std::shared_ptr<const Direction> dialogue_part_of(const Direction& direction, const Library& from,
                                                  Library& into);

/// The scripts whose lines are acted as one with that of a new script.
struct EarlierClauses {
  std::set<std::uint64_t> scripts;
  Time open_from{};  ///< They have no automatic cues that start from here on.
};

/// Adds the automatic cues of dialogue for one script on a live stage. Its cues begin at index `firsts` for
/// each actor, and its time at `origin`. The number `script` seeds its random choices. Nobody takes up a
/// resting posture, which would outlast the script.
void direct_addition(Program& program, std::span<const std::size_t> firsts, Time origin, std::uint64_t script,
                     const EarlierClauses& earlier = {});

}  // namespace troupe
