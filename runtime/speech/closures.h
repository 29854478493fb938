#pragma once

#include <span>

#include "runtime/speech/utterance.h"

namespace troupe {

/// How far the mouth is forced into the two shapes that a viewer checks against the sound. The two sum to
/// at most 1.
struct Closure {
  float lips = 0;   ///< Toward `pp`.
  float teeth = 0;  ///< Toward `ff`.
};

/// Each `pp` and `ff` has full weight for more than 40 ms, however short it is. Where the two stand too
/// close for that, as in "comfort", both move apart.
Closure closure_at(std::span<const TimedViseme> visemes, Time time);

}  // namespace troupe
