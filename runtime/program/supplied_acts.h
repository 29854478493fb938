#pragma once

#include "runtime/program/program.h"
#include "runtime/social/groups/category.h"

namespace troupe {

/// An act that a role or the user has chosen, for a gathering to act out. Both actors are in its cast.
struct SuppliedAct {
  Time time{};  ///< By the scene's clock.
  Id<Actor> from;
  std::optional<Id<Actor>> to;  ///< With none, it is to the whole group.
  social::Category category = social::Category::show_solidarity;
};

/// Adds them to the events of the group that the program's gathering plays.
void supply_acts(Program& program, std::span<const SuppliedAct> acts);

}  // namespace troupe
