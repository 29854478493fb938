#pragma once

#include "runtime/stage/gatherings/activity.h"
#include "runtime/stage/gatherings/floor_plan.h"
#include "runtime/stage/gatherings/talk.h"

namespace troupe::gatherings {

/// Runs the group's engine against its bodies: who goes where, and who is in which part of which act when.
Log stage_encounters(const Attendees& attendees, FloorPlan& floor, Talk& talk);

}  // namespace troupe::gatherings
