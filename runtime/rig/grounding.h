#pragma once

#include "runtime/rig/motion_survey.h"

namespace troupe {

/// How far the rig is off the floor, in lengths of its leg. The small gaps of a recording count as none.
float flight_of(const NodeFrames& frames, const BoneMap& bones, const MotionSurvey& found);

/// The height of the lowest flesh of a posed body, in metres.
float lowest_point(const Skeleton& skeleton, const BodyPose& pose);

}  // namespace troupe
