#pragma once

#include "runtime/rig/rig.h"

namespace troupe {

/// Fills the limbs and the head, where they are still empty, from the shape of the tree: two pairs of like
/// branches, with a neck beside the upper pair.
void find_limbs_by_structure(const Rig& rig, BoneMap& bones);

/// Fills the toes, where they are still empty, with the joints of a skin that lie nearest ahead of the
/// ankles.
void find_toes_by_place(const Rig& rig, BoneMap& bones);

}  // namespace troupe
