#pragma once

#include "runtime/social/groups/group_state.h"

/// The theories of Rehm and Endrass's toolbox (2009).
namespace troupe::social {

/// What a member's traits and its feelings for the receiver multiply a category's rate by. It is 1 for an
/// average person toward a stranger.
double proactivity_of(const Proactivity& weights, const Personality& personality, const Bond& bond,
                      double strength);

/// Liking from -1 to 1. Strangers have no liking but no dislike either: that needs familiarity.
double rating_of(const Bond& bond);

/// The pressure that a member feels from those nearby whom it does not like, against itself and its friends.
double social_impact(const GroupState& state, std::size_t member);

/// Of those nearby and the member itself, the share who are not on its side.
double other_total_ratio(const GroupState& state, std::size_t member);

/// What self-attention multiplies a member's politeness, or its reactions by the norms, by.
double self_regulation(const GroupState& state, std::size_t member);

/// Changes the rates by those theories that are switched on and bear on them.
void apply_theories(RateTable& rates, const GroupState& state);

struct RatingChange {
  double sender = 0;
  double topic = 0;
};

/// Osgood and Tannenbaum's change in how one rates the sender and the topic of a remark that is favourable
/// (`sign` 1) or not (-1).
RatingChange congruity_change(double sender, double topic, double sign);

/// Changes the liking of one who has received an act, and of those who have seen a pair's.
void restore_congruity(GroupState& state, const Act& act, std::size_t receiver);

}  // namespace troupe::social
