#include "runtime/social/nonverbal/equilibrium.h"

#include <algorithm>
#include <cmath>

namespace troupe::social {
namespace {

struct Balance {
  double memory = 2;  ///< How many displays the past counts for.
  double saturation = 1.5;
  double fading = 0.15;  ///< Each second, in parts of the target.
  double widest_gap = 0.35;
};

constexpr Balance balance;

}  // namespace

void Equilibrium::pass(double seconds, const Scores& target) {
  acted_.responsiveness =
      std::max(0.0, acted_.responsiveness - balance.fading * target.responsiveness * seconds);
}

void Equilibrium::show(const Display& display, double share) {
  const double pull = 1 - std::pow(balance.memory / (balance.memory + 1), share);
  acted_.immediacy += pull * (display.immediacy.value_or(acted_.immediacy) - acted_.immediacy);
  acted_.relaxation += pull * (display.relaxation.value_or(acted_.relaxation) - acted_.relaxation);
  acted_.responsiveness = std::min(
      1.0, acted_.responsiveness + share * display.responsiveness / (balance.memory * balance.saturation));
}

bool Equilibrium::is_near(const Display& display, const Scores& target) {
  const auto is_close = [](std::optional<double> score, double wanted) {
    return std::abs(score.value_or(wanted) - wanted) <= balance.widest_gap;
  };
  return is_close(display.immediacy, target.immediacy) && is_close(display.relaxation, target.relaxation) &&
         is_close(display.responsiveness, target.responsiveness);
}

double Equilibrium::distance_after(const Display& display, const Scores& target) const {
  Equilibrium after = *this;
  after.show(display);
  return distance_between(after.acted_, target);
}

}  // namespace troupe::social
