#pragma once

#include "runtime/base/interval_index.h"
#include "runtime/program/cue.h"

namespace troupe {

/// Stage business: what an actor does with a prop or with another actor, once it is within reach, or lying
/// down.
struct Business {
  Interval span;                     ///< What comes before it in the cue is only the way there.
  Time telling{};                    ///< The moment that shows best what is done.
  std::string_view prop;             ///< Empty for most touches.
  std::optional<Id<Actor>> partner;  ///< Of a touch.
};

/// Nothing for any other cue. Pulling out a chair is only a part of sitting down.
std::optional<Business> business_of(const Cue& cue);

}  // namespace troupe
