#pragma once

#include "runtime/body/skeleton.h"
#include "runtime/program/gesture.h"

namespace troupe {

/// Poses one arm as a key asks, on a body whose trunk and head are already posed. Of the ways to lift
/// the elbow it takes the one that strains least, and it moves a hand that would be inside the body out.
void place_hand(const Skeleton& skeleton, Side side, const HandKey& key, BodyPose& pose);

/// The same with the elbow exactly as the key has it, and no check: cheap, and smooth from frame to frame.
void place_hand_simply(const Skeleton& skeleton, Side side, const HandKey& key, BodyPose& pose);

/// The same again, for a key whose `offset` is the palm's place in metres. All its vectors are X, Y and Z in
/// the pose's own space.
void place_palm(const Skeleton& skeleton, Side side, HandKey key, BodyPose& pose);

/// From the wrist to the middle of the palm's skin, in the wrist's frame.
Eigen::Vector3f palm_offset(const Skeleton& skeleton, Side side);

}  // namespace troupe
