#pragma once

#include "runtime/social/groups/engine.h"

namespace troupe::social {

/// How unequal a status is.
struct Spread {
  double range = 0;
  double deviation = 0;
};

/// Of those who are present.
struct Indicators {
  std::size_t members = 0;
  double cohesion = 0;  ///< Mean liking.
  double familiarity = 0;
  double trust = 0;
  double performance = 0;
  Spread status;  ///< Of the mean of leadership, power and prestige.
  Spread power;
  Spread prestige;
  Id<Stage> stage;
};

Indicators indicators_of(const GroupEngine& engine);

}  // namespace troupe::social
