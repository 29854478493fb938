#pragma once

#include "runtime/rig/rig.h"

namespace troupe {

/// Fills the limbs and the head, where they are still empty, from the names that rigs commonly use.
void find_limbs_by_name(const Rig& rig, BoneMap& bones);

/// Likewise the toes, digits, eyes and jaw, once the limbs and the head are known.
void find_details_by_name(const Rig& rig, BoneMap& bones);

/// A collar bone that plays no joint yet, wherever it hangs.
std::optional<Bone> collar_by_name(const Rig& rig, const BoneMap& bones, Side side);

/// Whether the rig's nodes have H-Anim's own names, in which case `bones` takes them all.
bool find_by_hanim_names(const Rig& rig, BoneMap& bones);

}  // namespace troupe
