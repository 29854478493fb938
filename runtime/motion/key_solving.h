#pragma once

#include "runtime/body/skeleton.h"
#include "runtime/program/action.h"

namespace troupe {

/// The joint angles of one key of a gesture on one body. What the key does not drive is at ease.
BodyPose solve_key(const Skeleton& skeleton, const KeyPose& key, const GestureAction& action);

/// The key's face, mirrored for the left hand.
FacePose key_face(const KeyPose& key, const GestureAction& action);

}  // namespace troupe
