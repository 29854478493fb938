#include "player/simulation/tally.h"

#include <algorithm>

namespace troupe {

using social::Act;
using social::Category;

Tally::Tally(std::size_t members)
    : asked(members),
      planned(members),
      produced(members),
      least_scales(members, 1),
      asked_rates_(members),
      planned_rates_(members),
      latest_(members) {}

void Tally::follow_rates(const social::GroupEngine& engine, bool is_last) {
  if (engine.rates_revision() == revision_ && !is_last) return;
  const double periods = to_seconds(engine.now() - since_) / social::rate_period;
  for (std::size_t from = 0; from < latest_.size(); ++from) {
    least_scales[from] = std::min(least_scales[from], engine.load_scales()[from]);
    for (std::size_t to = 0; to <= latest_.size(); ++to) {
      for (const Category category : social::all_categories) {
        asked(from, to)[category] += periods * asked_rates_(from, to)[category];
        planned(from, to)[category] += periods * planned_rates_(from, to)[category];
      }
    }
  }
  asked_rates_ = engine.asked();
  planned_rates_ = engine.working();
  revision_ = engine.rates_revision();
  since_ = engine.now();
}

void Tally::count(const Act& act) {
  ++produced(act.initiator, act.receiver)[act.category];
  interrupted += act.interrupted ? 1 : 0;
  statements_ += is_statement(act.category) ? 1 : 0;
  questions_ += is_question(act.category) ? 1 : 0;
  ++counted_;
  for (std::size_t member = 0; member < latest_.size(); ++member) {
    if (act.receiver && member != act.initiator.index && member != act.receiver->index) continue;
    settle(member, act);
    latest_[member] = Awaited{act, counted_};
  }
}

void Tally::settle(std::size_t member, const Act& next) {
  const std::optional<Awaited> awaited = latest_[member];
  if (!awaited) return;
  for (std::optional<Awaited>& other : latest_) {
    if (other && other->serial == awaited->serial) other.reset();
  }
  const Act& last = awaited->act;
  if (next.start > last.end + std::chrono::seconds(10)) return;
  if (is_statement(last.category) && next.initiator == last.initiator) ++went_on_;
  const bool is_reply =
      next.receiver == last.initiator && next.initiator == last.receiver.value_or(next.initiator);
  if (is_question(last.category) && is_reply && next.category == mirror_of(last.category)) ++answered_;
}

double Tally::acts_by(std::optional<std::size_t> member, std::optional<Category> category) const {
  double sum = 0;
  for (std::size_t from = member.value_or(0); from < (member ? *member + 1 : latest_.size()); ++from) {
    for (std::size_t to = 0; to <= latest_.size(); ++to) {
      const auto& counts = produced(from, to);
      sum += category ? counts[*category] : std::accumulate(counts.begin(), counts.end(), 0.0);
    }
  }
  return sum;
}

}  // namespace troupe
