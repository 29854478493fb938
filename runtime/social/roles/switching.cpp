#include "runtime/social/roles/switching.h"

#include <fmt/core.h>
#include <algorithm>

namespace troupe::roles {
namespace {

struct Switching {
  double settling = 1;                  ///< Seconds in which old energy decays to 1/e.
  double lead = 0.01;                   ///< That a role needs over the active one.
  Time whim = std::chrono::seconds(8);  ///< For which one draw of chance holds.
};

constexpr Switching switching;

bool is_during(const Boost& boost, Time time) {
  return boost.from <= boost.to ? boost.from <= time && time < boost.to
                                : boost.from <= time || time < boost.to;
}

}  // namespace

RoleSwitch::RoleSwitch(const RoleBook& book, const Personality& personality, RandomStream chance)
    : book_(book), chance_(chance) {
  for (const WeightedRole& each : personality.roles) {
    Claim& claim = claims_.emplace_back(Claim{each.role, each.weight});
    for (const Ancestor& ancestor : lineage_of(book, each.role))
      std::ranges::copy(book.roles[ancestor.role].boosts, std::back_inserter(claim.boosts));
  }
}

bool RoleSwitch::step(const std::string& self, const Situation& situation,
                      std::span<const Ancestor> partner) {
  std::vector<double> inflows;
  double total = 0;
  for (Claim& claim : claims_) {
    const float luck =
        chance_.uniform(situation.now / switching.whim * std::ssize(claims_) + std::ssize(inflows));
    double& inflow = inflows.emplace_back(claim.weight);
    claim.sources.clear();
    for (const Boost& boost : claim.boosts) {
      const auto is_partners = [&](const Ancestor& ancestor) { return ancestor.role == boost.partner; };
      if ((boost.source == Source::place && situation.distance(self, boost.place) > boost.metres) ||
          (boost.source == Source::time && !is_during(boost, situation.time_of_day)) ||
          (boost.source == Source::partner && std::ranges::none_of(partner, is_partners)))
        continue;
      inflow += boost.amount * (boost.source == Source::chance ? luck : 1);
      claim.sources.push_back(boost.source);
    }
    total += inflow;
  }
  const double kept = last_ ? std::exp(-to_seconds(situation.now - *last_) / switching.settling) : 0;
  for (std::size_t i = 0; i < claims_.size(); ++i)
    claims_[i].energy = std::lerp(inflows[i] / total, claims_[i].energy, kept);
  const auto best = std::ranges::max_element(claims_, {}, &Claim::energy);
  const bool switches = !last_ || best->energy > claims_[active_].energy + switching.lead;
  if (switches) active_ = static_cast<std::size_t>(best - claims_.begin());
  last_ = situation.now;
  return switches;
}

std::string RoleSwitch::account() const {
  std::string text;
  for (const Claim& claim : claims_) {
    text += fmt::format("{}{} {:.2f} by weight", text.empty() ? "" : "; ", book_.roles[claim.role].name,
                        claim.energy);
    for (const Source source : claim.sources) text += fmt::format(" and {}", source_names[source]);
  }
  return text;
}

}  // namespace troupe::roles
