#pragma once

#include "runtime/social/nonverbal/display.h"

namespace troupe::social {

/// Argyle and Dean's balance: the scores that someone's displays add up to, which further displays keep near
/// a target.
class Equilibrium {
 public:
  explicit Equilibrium(const Scores& start) : acted_(start) {}

  const Scores& acted() const { return acted_; }

  /// Responsiveness fades while nothing is done.
  void pass(double seconds, const Scores& target);

  /// Adds a share of a display's effect. The shares of one showing make 1.
  void show(const Display& display, double share = 1);

  /// Whether a display is near enough to the target on every axis to be thought of.
  static bool is_near(const Display& display, const Scores& target);

  /// How far from the target a display would leave the scores.
  double distance_after(const Display& display, const Scores& target) const;

 private:
  Scores acted_;
};

}  // namespace troupe::social
