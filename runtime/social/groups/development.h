#pragma once

#include "runtime/social/groups/group_state.h"

/// How relationships and the group itself grow.
namespace troupe::social {

/// What a finished act does to its initiator and to one who received it.
void develop(GroupState& state, const Act& act, std::size_t receiver);

/// What an act does besides where an author, a role or a user has chosen it, as the point of a story.
void impress(GroupState& state, const Act& act, std::size_t receiver);

/// Weakens every relationship, those of absent members too.
void decay(GroupState& state, double seconds);

/// Takes a bond through each stage that it has reached, and says whether there was one.
bool enter_stages(Bond& bond, const GroupModel& model);

/// Takes a bond one stage toward its end after a hostile act, or back after a kind one, as far as its liking
/// warrants. Says whether it has moved.
bool follow_decline(Bond& bond, Area area, const GroupModel& model);

/// One who avoids all the others, or with whom most of them have broken.
std::optional<std::size_t> next_to_depart(const GroupState& state);

/// Says whether the group's stage has changed.
bool settle_group_stage(GroupState& state);

}  // namespace troupe::social
