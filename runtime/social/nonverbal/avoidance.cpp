#include "runtime/social/nonverbal/avoidance.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace troupe::social {

AvoidanceWeights avoidance_weights(const Style& style, const Scores& errand) {
  constexpr double low = 0.7;
  constexpr double high = 1.3;
  const bool is_intent = std::abs(errand.immediacy - 0.5) > 0.3;
  const double tense = errand.relaxation < 0.3 ? low : 1;
  const double passivity = 0.4 + 0.15 * (style.passivity + (is_intent ? 1 : 0));
  return {.turning = 0.6 * style.turn_cost * tense,
          .haste = 0.2 * style.haste_cost * tense,
          .slowing = 0.2 * style.slowing_cost * (errand.relaxation > 0.7 ? low : 1),
          .straying = 1,
          .pace = 0.4 * (is_intent ? high : 1),
          .intrusion = std::pow(10, -2.7 * std::clamp(passivity, 0.0, 1.0))};
}

double cost_of(const Manoeuvre& manoeuvre, const AvoidanceWeights& weights) {
  constexpr double fastest = 1.5;
  const double change = (manoeuvre.speed - 1) / fastest;
  return weights.turning * manoeuvre.turn / std::numbers::pi + weights.haste * std::max(change, 0.0) +
         weights.slowing * std::max(-change, 0.0) + weights.straying * std::sin(manoeuvre.turn / 2) +
         weights.pace * std::abs(change) + 95 * weights.intrusion * manoeuvre.urgency;
}

}  // namespace troupe::social
