#include "runtime/social/nonverbal/proxemics.h"

#include <algorithm>
#include <numbers>

namespace troupe::social {

double pair_distance(double immediacy) { return 0.46 + 3.2 * (1 - immediacy) * (1 - immediacy); }

double group_distance(double immediacy, Spacing spacing) {
  return (1.22 + 2.44 * (1 - immediacy) * (1 - immediacy)) / (spacing == Spacing::measured ? 2 : 1);
}

double wanted_distance(double distance, const Style& style) {
  // Nearer than this, two who talk would brush.
  constexpr double nearest = 0.55;
  return std::max(nearest,
                  style.distance * std::max(style.min_distance, std::min(distance, style.max_distance)));
}

double agreed_distance(double distance, const Style& a, const Style& b) {
  return (a.willpower * wanted_distance(distance, a) + b.willpower * wanted_distance(distance, b)) /
         (a.willpower + b.willpower);
}

Arrangement choose_arrangement(const Scores& initiator, const Scores& receiver, double chance,
                               const Style& of_initiator, const Style& of_receiver) {
  // Hostility is as direct as tension is.
  if ((initiator.relaxation + receiver.relaxation) / 2 < 0.3 || initiator.immediacy < 0.2)
    return Arrangement::h;
  const double closeness = (initiator.immediacy + receiver.immediacy + chance) / 3;
  const double openness = (1 - closeness) * arrangement_count - 0.5;
  const auto arrangements = all_values<Arrangement, arrangement_count>();
  return std::ranges::min(arrangements, {}, [&](Arrangement each) {
    return std::abs(static_cast<double>(each) - openness) + (of_receiver.arrangements[each] ? 0 : 20) +
           (of_initiator.arrangements[each] ? 0 : 10);
  });
}

Turns turns_of(Arrangement arrangement) {
  constexpr EnumArray<Arrangement, double, arrangement_count> eighths = {{0, 2, 1, 2, 3, 4}};
  const double turn = eighths[arrangement] * std::numbers::pi / 8;
  return {turn, arrangement == Arrangement::n ? turn : -turn};
}

}  // namespace troupe::social
