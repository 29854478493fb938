#pragma once

#include "runtime/base/result.h"
#include "runtime/rig/rig.h"

namespace troupe {

/// Fails, and names the bones at fault, unless those of an avatar at rest make one standing person.
Result<> check_standing(const Rig& rig, const BoneMap& bones);

/// Whether the rig's toes point behind it, if its left is where `bones` has it.
bool has_toes_backward(const Rig& rig, const BoneMap& bones);

/// With each left bone given to the right joint, and each right one to the left.
BoneMap with_sides_exchanged(BoneMap bones);

/// For a message, such as "leftHand ('hand.L')".
std::string describe_bone(const Rig& rig, const BoneMap& bones, Joint joint);

}  // namespace troupe
