#pragma once

#include <functional>

#include "runtime/social/groups/motivation.h"

namespace troupe::social {

/// Gives out the one floor of a meeting, after Sacks, Schegloff and Jefferson: whoever is asked answers, or
/// the speaker goes on, or another takes the floor.
class TurnTaking {
 public:
  explicit TurnTaking(std::uint64_t seed) : chance_(seed, "", "turn taking") {}

  struct Turn {
    std::size_t from = 0;
    std::size_t to = 0;
    Category category = Category::give_opinion;
    std::string_view reason;
  };
  /// Whether one member can address another, or everyone, just now.
  using Reach = std::function<bool(std::size_t, std::size_t)>;

  /// Shares the floor out by rank. The member with the highest rates is first.
  void set_rates(const RateTable& rates, const GroupState& state);
  /// Nothing where no one can speak.
  std::optional<Turn> next(const RateTable& rates, const GroupState& state,
                           std::span<const Motivation> motivations, const Reach& can_address);
  void note(const Act& act);

 private:
  /// Of what may follow the last act, one drawn by the speaker's rates and what it is reacting to.
  std::optional<Turn> act_of(std::size_t from, const RateTable& rates, const Motivation& motivation,
                             const Reach& can_address);
  double draw() { return chance_.uniform(draws_++); }

  RandomStream chance_;
  std::int64_t draws_ = 0;
  std::vector<double> shares_;
  std::vector<double> owed_;  ///< By member: how many acts it is short of its share.
  std::optional<Act> last_;
};

}  // namespace troupe::social
