#pragma once

#include "runtime/stage/encounters/floor_plan.h"
#include "runtime/stage/encounters/spell.h"
#include "runtime/stage/encounters/talk.h"

namespace troupe::encounters {

/// Runs the group's engine against its bodies: who goes where, and who is in which part of which act when.
Log stage_encounters(const Company& company, FloorPlan& floor, Talk& talk);

}  // namespace troupe::encounters
