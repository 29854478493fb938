#include "runtime/social/groups/indicators.h"

#include <algorithm>
#include <cmath>

namespace troupe::social {
namespace {

template <class Measure>
Spread spread_of(const GroupState& state, Measure measure) {
  std::vector<double> values;
  values.reserve(state.present.size());
  for (const std::size_t member : state.present) values.push_back(measure(state.member(member).status));
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return {std::ranges::max(values) - std::ranges::min(values), std::sqrt(squares / count)};
}

/// Of an act that is drawn by the present rates.
double expected_success(const GroupEngine& engine) {
  double sum = 0;
  double total = 0;
  engine.state().for_each_pair([&](std::size_t from, std::size_t to) {
    for (const Category category : all_categories) {
      const double rate = engine.working()(from, to)[category];
      sum += rate * std::clamp(mean_success(engine.state(), from, to, category, engine.mode()), 0.0, 1.0);
      total += rate;
    }
  });
  return total > 0 ? sum / total : 0;
}

double performance_of(const GroupEngine& engine, double cohesion) {
  const GroupState& state = engine.state();
  const auto count = static_cast<double>(state.present.size());
  double diversity = 0;
  state.for_each_pair([&](std::size_t from, std::size_t to) {
    const Person& a = state.member(from).person;
    const Person& b = state.member(to).person;
    if (a.gender != b.gender || a.culture != b.culture) diversity += 1 / (count * (count - 1));
  });
  const std::size_t leader = std::ranges::max(state.present, {}, [&](std::size_t member) {
    return state.member(member).status[StatusKind::leadership];
  });
  const double power = state.member(leader).status[StatusKind::power];
  return expected_success(engine) *
         (diversity + power + std::min(1.0, 3 / count) + 4 * cohesion * (1 - cohesion)) / 4;
}

}  // namespace

Indicators indicators_of(const GroupEngine& engine) {
  const GroupState& state = engine.state();
  if (state.present.empty()) return {};
  const double cohesion = state.mean_of(&Bond::liking);
  return {.members = state.present.size(),
          .cohesion = cohesion,
          .familiarity = state.mean_of(&Bond::familiarity),
          .trust = state.mean_of(&Bond::trust),
          .performance = performance_of(engine, cohesion),
          .status = spread_of(state, mean_status),
          .power = spread_of(state, [](const Status& status) { return status[StatusKind::power]; }),
          .prestige = spread_of(state, [](const Status& status) { return status[StatusKind::prestige]; }),
          .stage = state.stage};
}

}  // namespace troupe::social
