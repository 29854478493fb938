#pragma once

#include "unpack/fbx_nodes.h"

namespace troupe::unpack {

/// Each keeps its number. Each image has one texture, of the same number.
void add_materials(const aiScene& scene, GlbBuilder& glb);

}  // namespace troupe::unpack
