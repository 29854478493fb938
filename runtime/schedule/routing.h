#pragma once

#include "runtime/schedule/cast_plan.h"
#include "runtime/schedule/hindrance.h"

namespace troupe {

/// Finds the way of an open walk to its goal, and closes it. `heading` is the author's, if any.
std::optional<Hindrance> route_walk(CastPlan& plan, CueId id, std::optional<float> heading);

/// Settles where the two partners of an open touch stand, their ways there and where they meet, and closes
/// both cues.
std::optional<Hindrance> route_touch(CastPlan& plan, CueId leader, CueId follower);

}  // namespace troupe
