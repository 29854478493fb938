#pragma once

#include "runtime/rig/bone_table.h"

namespace troupe {

/// Finds the bones of a person in a rig: by `table`, by what its file `declares`, by name, then by
/// structure. The root, the head and the three joints of each limb are always in the result, and no node
/// plays two joints. An error with a line is about that line of the table.
Result<BoneMap> find_bones(const Rig& rig, const BoneTable& table, const BoneMap& declared = {});

/// Whether the rig has H-Anim's own joints, so that its rest pose can be taken for the neutral one.
bool is_hanim(const Rig& rig, const BoneMap& bones);

}  // namespace troupe
