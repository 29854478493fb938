#pragma once

#include "runtime/body/skeleton.h"
#include "runtime/program/gesture.h"

namespace troupe {

/// Poses one arm as a key asks, on a body whose trunk and head are already posed. Of the ways to lift
/// the elbow it takes the one that strains least, and it moves a hand that would be inside the body out.
void place_hand(const Skeleton& skeleton, Side side, const HandKey& key, BodyPose& pose);

/// The same with the elbow exactly as the key has it, and no check: cheap, and smooth from frame to frame.
void place_hand_simply(const Skeleton& skeleton, Side side, const HandKey& key, BodyPose& pose);

}  // namespace troupe
