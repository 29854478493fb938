#pragma once

#include "runtime/schedule/hindrance.h"
#include "runtime/schedule/traffic.h"

namespace troupe {

/// Finds the way of an open walk to the goal, or along the control points, that were `written`. The walk
/// stays open.
std::optional<Hindrance> route_walk(CastPlan& plan, CueId id, const WalkAction& written,
                                    DepartureDelay departure_delay);

/// Settles where the two partners of an open touch stand, their ways there and where they meet, and closes
/// both cues.
std::optional<Hindrance> route_touch(CastPlan& plan, CueId leader, CueId follower,
                                     DepartureDelay departure_delay);

/// Settles the hand of an open handling, where the prop is or goes, and the way there, and closes the cue.
std::optional<Hindrance> route_handling(CastPlan& plan, CueId id, DepartureDelay departure_delay);

}  // namespace troupe
