#pragma once

#include "runtime/schedule/cast_plan.h"
#include "runtime/schedule/hindrance.h"

namespace troupe {

/// Finds each cue that brings its actor into another: by travelling, or by leaving the actor where travel
/// that is on a live stage already will pass. Of two who run into each other, it is the one that should give
/// way.
std::vector<Hindrance> find_collisions(const CastPlan& plan);

/// Whether a cue is a walk along control points, and not to a goal.
bool follows_control_points(const Cue& cue);

}  // namespace troupe
