#pragma once

#include "runtime/base/result.h"
#include "runtime/rig/rig.h"

namespace troupe {

/// The top of the column of bones that rises between the shoulders. The limbs must be known.
std::optional<Bone> head_by_place(const Rig& rig, const BoneMap& bones);

/// Fills the root, the spine and the collar bones, once the limbs and the head are known. They are read from
/// the tree where that joins the limbs as a body does, and otherwise from where the nodes lie.
Result<> find_trunk(const Rig& rig, BoneMap& bones);

}  // namespace troupe
