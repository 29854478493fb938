#include "compiler/siml/load_check.h"

#include <fmt/core.h>

#include "runtime/base/text.h"
#include "runtime/social/groups/rates.h"

namespace troupe::siml {
namespace {

using namespace social;

/// Of the given rates that take a member's time, those that take most.
const XmlElement* heaviest_on(std::size_t member, const LoweredGroup& lowered, const RateTable& rates) {
  std::pair<double, const XmlElement*> heaviest{};
  const auto weigh = [&](std::size_t from, std::size_t to) {
    const double total = std::accumulate(rates(from, to).begin(), rates(from, to).end(), 0.0);
    if (lowered.given_rates(from, to) != nullptr && total > heaviest.first)
      heaviest = {total, lowered.given_rates(from, to)};
  };
  for (std::size_t other = 0; other < lowered.group.members.size(); ++other) {
    weigh(member, other);
    weigh(other, member);
    weigh(other, rates.everyone());
  }
  return heaviest.second;
}

}  // namespace

void check_load(const LoweredGroup& lowered, const GroupModel& model, Diagnostics& diagnostics) {
  // In a meeting the rates only share out the floor.
  if (model.parameters.one_floor) return;
  const GroupState state(lowered.group, model);
  const RateTable rates = asked_rates(state).rates;
  const std::vector<double> loads = loads_of(rates, state);
  const double limit = std::min(1.0, model.parameters.load_limit);
  constexpr double rounding = 1.005;
  std::size_t busiest = 0;
  const XmlElement* cause = nullptr;
  for (std::size_t member = 0; member < loads.size(); ++member) {
    if (loads[member] <= limit * rounding || (cause != nullptr && loads[member] <= loads[busiest])) continue;
    if (const XmlElement* heaviest = heaviest_on(member, lowered, rates)) {
      busiest = member;
      cause = heaviest;
    }
  }
  if (cause == nullptr) return;
  const bool is_scaled = model.parameters.load_limit <= 1;
  diagnostics
      .report(Code::impossible_rates, cause->name_span,
              fmt::format("the rates would keep '{}' busy {:.0f}% of the time, {}",
                          excerpt(state.member(busiest).person.name), 100 * loads[busiest],
                          is_scaled ? fmt::format("and the model allows {:.0f}%; they are scaled by {:.2g}",
                                                  100 * limit, limit / loads[busiest])
                                    : "so acts will be lost"))
      .hint(fmt::format("a rate of 1 is 360 acts an hour, and an act holds both its parties for {:g} s",
                        model.parameters.act_length));
}

}  // namespace troupe::siml
