#pragma once

#include "runtime/motion/ground_track.h"

namespace troupe {

/// Swings a seated body, whose legs are already posed, onto its back. `place` is that of its feet.
void lie_back(const Skeleton& skeleton, const Seating& seating, const Placement& place, BodyPose& pose);

/// In the world.
Vector3 eyes_when_lying(const Skeleton& skeleton, const Seating& seating, const Placement& place);

}  // namespace troupe
