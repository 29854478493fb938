#pragma once

#include "runtime/program/shots.h"
#include "runtime/stage/encounters/floor_plan.h"
#include "runtime/stage/encounters/spell.h"

namespace troupe::encounters {

/// The scene's shots, and where it has none, wide ones of the gathering with closer ones of its telling
/// moments.
Shots shots_for(const Company& company, const FloorPlan& floor, const Log& log);

}  // namespace troupe::encounters
