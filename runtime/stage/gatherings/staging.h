#pragma once

#include "runtime/stage/gatherings/activity.h"
#include "runtime/stage/gatherings/floor_plan.h"
#include "runtime/stage/gatherings/talk.h"

namespace troupe::gatherings {

/// Runs the group engine with the actors on the floor. It decides who walks where, and each person's
/// activities through time.
Log stage_encounters(const Attendees& attendees, FloorPlan& floor, Talk& talk);

}  // namespace troupe::gatherings
