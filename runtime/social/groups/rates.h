#pragma once

#include "runtime/social/groups/group_state.h"

namespace troupe::social {

/// How alike two members are, from 0 to 1.
double likeness(const Member& a, const Member& b);

/// How often those who are present would act, before anything changes it.
struct AskedRates {
  RateTable rates;
  RateTable standing;  ///< What the hierarchy has multiplied them by.
};

AskedRates asked_rates(const GroupState& state);

/// With what the stages of each relationship and of the group add.
RateTable developed_rates(const AskedRates& asked, const GroupState& state);

/// How much two still have to do with each other, from 0 to 1. It takes only one of them to withdraw.
double contact_between(const GroupState& state, std::size_t a, std::size_t b);
/// Scales each pair's rates by that, and by what their bodies are inclined to.
void apply_inclinations(RateTable& rates, const GroupState& state);

/// For each member, the share of the time that the rates would keep it busy.
std::vector<double> loads_of(const RateTable& rates, const GroupState& state);

/// Scales the rates down to fit the model's limit. Gives each member's scale, which is 1 where they fitted.
std::vector<double> limit_load(RateTable& rates, const GroupState& state);

/// `to` may be `everyone()`.
double mean_success(const GroupState& state, std::size_t from, std::size_t to, Category category, Mode mode);

}  // namespace troupe::social
