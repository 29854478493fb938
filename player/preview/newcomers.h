#pragma once

#include "runtime/program/program.h"
#include "runtime/social/groups/person.h"

namespace troupe::preview {

/// The actor of the first gathering's `<Outside>` member, if there is one.
std::optional<Id<Actor>> outside_actor_of(const Program& program);

/// Adds an actor for someone who will join the gathering. It is not present until then.
Id<Actor> add_newcomer(Program& program, const social::Person& person);

/// Where a newcomer can appear among those who stand at `others`: toward the audience, and clear of
/// furniture.
Placement entrance_among(std::span<const Vector2> others, const Program& program, Id<Actor> newcomer);

}  // namespace troupe::preview
