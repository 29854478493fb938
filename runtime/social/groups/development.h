#pragma once

#include "runtime/social/groups/group_state.h"

/// How relationships and the group itself grow.
namespace troupe::social {

/// What a finished act does to its initiator and to one who received it.
void develop(GroupState& state, const Act& act, std::size_t receiver);

/// Weakens every relationship, those of absent members too.
void decay(GroupState& state, double seconds);

/// Takes a bond through each stage that it has reached, and says whether there was one.
bool enter_stages(Bond& bond, const GroupModel& model);

/// Says whether the group's stage has changed.
bool settle_group_stage(GroupState& state);

}  // namespace troupe::social
