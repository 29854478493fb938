#pragma once

#include "unpack/fbx_nodes.h"

namespace troupe::unpack {

/// Gives the nodes that are already in `glb` their meshes and skins.
void add_meshes(const aiScene& scene, const FbxNodes& nodes, GlbBuilder& glb);

}  // namespace troupe::unpack
