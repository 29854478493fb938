#pragma once

#include "runtime/social/nonverbal/scores.h"
#include "runtime/social/nonverbal/style.h"

/// Feurtey's six costs of a way, weighted by who walks it.
namespace troupe::social {

struct AvoidanceWeights {
  double turning = 0;
  double haste = 0;
  double slowing = 0;
  double straying = 0;
  double pace = 0;
  double intrusion = 0;
};

AvoidanceWeights avoidance_weights(const Style& style, const Scores& errand);

struct Manoeuvre {
  double turn = 0;     ///< Radians off the direct way.
  double speed = 1;    ///< In parts of the wanted speed.
  double urgency = 0;  ///< How soon it enters someone's personal space: at once (1), or never (0).
};

double cost_of(const Manoeuvre& manoeuvre, const AvoidanceWeights& weights);

}  // namespace troupe::social
