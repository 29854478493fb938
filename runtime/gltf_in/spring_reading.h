#pragma once

#include "runtime/avatar/spring_rig.h"
#include "runtime/base/result.h"
#include "runtime/gltf_in/node_tree.h"

namespace troupe::gltf {

/// The spring bones of VRM 0.x or 1.0. A fault in them is no reason to refuse the file, so it is not thrown.
Result<SpringRig> read_springs(const JsonView& root, const NodeTree& tree);

}  // namespace troupe::gltf
