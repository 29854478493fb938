#include "runtime/social/groups/turn_taking.h"

#include <algorithm>
#include <cmath>

namespace troupe::social {
namespace {

/// Amounts are in acts.
struct Chairing {
  double most_owed = 6;
  double whim = 1.5;         ///< By how much one may take the floor before another who is owed more.
  double insistence = 0.04;  ///< What each act that is owed adds to the chance of going on.
  double most_ranks = 4;     ///< A larger group spans no more than one of five.
};
constexpr Chairing chairing;

constexpr bool is_verdict(Category category) {
  return category == Category::agree || category == Category::disagree;
}

}  // namespace

void TurnTaking::set_rates(const RateTable& rates, const GroupState& state) {
  std::vector<double> totals(state.size());
  std::vector<std::size_t> speakers;
  for (const std::size_t from : state.present) {
    for (std::size_t to = 0; to <= rates.everyone(); ++to)
      totals[from] += std::accumulate(rates(from, to).begin(), rates(from, to).end(), 0.0);
    // Rounding must not rank equals.
    totals[from] = std::round(totals[from] * 1e9);
    if (totals[from] > 0) speakers.push_back(from);
  }
  std::ranges::stable_sort(speakers, std::greater(), [&](std::size_t member) { return totals[member]; });
  const double squeeze =
      chairing.most_ranks / std::max(chairing.most_ranks, static_cast<double>(speakers.size()) - 1);
  shares_.assign(state.size(), 0);
  owed_.resize(state.size());
  for (std::size_t rank = 0; rank < speakers.size(); ++rank)
    shares_[speakers[rank]] = std::pow(state.parameters().hierarchy, -squeeze * static_cast<double>(rank));
  const double sum = std::accumulate(shares_.begin(), shares_.end(), 0.0);
  for (double& share : shares_) share = sum > 0 ? share / sum : 0;
}

void TurnTaking::note(const Act& act) {
  last_ = act;
  owed_[act.initiator.index] -= 1;
  for (std::size_t member = 0; member < owed_.size(); ++member)
    owed_[member] = std::clamp(owed_[member] + shares_[member], -chairing.most_owed, chairing.most_owed);
}

std::optional<TurnTaking::Turn> TurnTaking::act_of(std::size_t from, const RateTable& rates,
                                                   const Motivation& motivation, const Reach& can_address) {
  const bool follows_statement = last_ && is_statement(last_->category);
  const std::size_t speaker = last_ ? last_->initiator.index : from;
  std::optional<Turn> chosen;
  double total = 0;
  for (const std::size_t receiver : motivation.receivers()) {
    for (const Category category : all_categories) {
      // A verdict is on what has just been said, whomever its rate is toward.
      const std::size_t to = is_verdict(category) ? speaker : receiver;
      const bool fits = follows_statement && from == speaker ? area_of(category) == Area::task
                                                             : follows_statement || !is_verdict(category);
      const double weight =
          rates(from, receiver)[category] * std::max(0.0, 1 + motivation.reactive(to, category));
      if (!fits || weight == 0 || !can_address(from, to)) continue;
      total += weight;
      if (draw() * total <= weight) chosen = {from, to, category};
    }
  }
  return chosen;
}

std::optional<TurnTaking::Turn> TurnTaking::next(const RateTable& rates, const GroupState& state,
                                                 std::span<const Motivation> motivations,
                                                 const Reach& can_address) {
  std::vector<std::pair<double, std::size_t>> eager;
  for (const std::size_t member : state.present) {
    if (shares_[member] > 0) eager.emplace_back(owed_[member] + chairing.whim * draw(), member);
  }
  const bool has_last = last_ && state.is_present(last_->initiator.index);
  if (!has_last) last_.reset();
  const std::size_t speaker = has_last ? last_->initiator.index : rates.everyone();
  const bool was_asked = has_last && is_question(last_->category);
  const bool was_challenged = has_last && area_of(last_->category) == Area::negative;
  const bool has_stated = has_last && is_statement(last_->category);
  const bool goes_on =
      has_stated && draw() < state.parameters().going_on + chairing.insistence * owed_[speaker];
  for (auto& [eagerness, member] : eager) {
    if (member == speaker && (was_asked || has_stated)) eagerness = goes_on ? HUGE_VAL : -HUGE_VAL;
    if ((was_asked || was_challenged) && last_->receiver && last_->receiver->index == member)
      eagerness = HUGE_VAL;
  }
  std::ranges::sort(eager, std::greater());
  for (const auto& [eagerness, member] : eager) {
    const std::size_t asker = was_asked && !last_->receiver ? rates.everyone() : speaker;
    if (was_asked && member != speaker && can_address(member, asker))
      return Turn{member, asker, mirror_of(last_->category), "it answers the question"};
    std::optional<Turn> turn = act_of(member, rates, motivations[member], can_address);
    if (!turn) continue;
    turn->reason = member == speaker            ? "it keeps the floor"
                   : is_verdict(turn->category) ? "it replies to the statement"
                                                : "it is due a turn";
    return turn;
  }
  return std::nullopt;
}

}  // namespace troupe::social
