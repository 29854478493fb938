#pragma once

#include "runtime/schedule/cast_plan.h"
#include "runtime/schedule/hindrance.h"

namespace troupe {

/// The two cues of a touch.
struct TouchCues {
  CueId leader;
  CueId follower;
};

/// Adds the walks that go through furniture or through another actor, each with the first thing that it
/// meets.
void find_blocked_walks(const CastPlan& plan, std::vector<Hindrance>& hindrances);

/// What keeps a touch whose ways are found from being made, if anything does.
std::optional<Hindrance> fault_of(const CastPlan& plan, const TouchCues& touch);

}  // namespace troupe
