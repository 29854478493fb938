#pragma once

#include "runtime/mesh/bones.h"
#include "runtime/rig/stance.h"

namespace troupe {

/// The H-Anim joints of a rig brought to the neutral pose, with those that it lacks put where a person has
/// them. `rest` is in the stance's upright space, in metres; the root stays where it is there.
PerJoint<Vector3> neutral_centres(const BoneMap& bones, const NodeFrames& rest, const RigStance& stance);

/// The bones of that skeleton in the rig's rest pose, with the root at `root`.
BoneFrames rest_frames(const Skeleton& skeleton, const RigStance& stance, const Vector3& root);

}  // namespace troupe
