#pragma once

#include <span>

#include "player/preview/trial.h"
#include "runtime/program/gathering.h"

namespace troupe::preview {

/// Null where the program has none.
const Gathering* gathering_of(const Program& program);

/// Gives the user a member of the gathering: its `<Outside>` one, or else a stranger who is added to the
/// group and the cast. Relationships then grow.
Id<Actor> admit_user(Program& program);

/// Hands the walks and the acts among the trials to the gathering.
void brief_gathering(Program& program, std::span<const Trial> trials);

}  // namespace troupe::preview
