#pragma once

#include "runtime/social/groups/model.h"

namespace troupe::social {

/// The sum of the rules that a finished act sets off in one of its parties: `&Reaction::receiver` or
/// `&Reaction::initiator`. Those that are norms are multiplied by `regulation`.
Impulse reaction_to(const Act& act, Impulse Reaction::*party, const GroupModel& model, double regulation = 1);

}  // namespace troupe::social
