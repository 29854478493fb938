#pragma once

#include "runtime/program/shots.h"
#include "runtime/stage/gatherings/activity.h"
#include "runtime/stage/gatherings/floor_plan.h"

namespace troupe::gatherings {

/// The scene's shots, and where it has none, wide ones of the gathering with closer ones of its telling
/// moments.
Shots shots_for(const Attendees& attendees, const FloorPlan& floor, const Log& log);

}  // namespace troupe::gatherings
