#pragma once

#include "unpack/fbx_nodes.h"

namespace troupe::unpack {

/// Makes an animation of each take, with a key at each of its frames. Takes in which nothing moves are left
/// out where something moves in another, as Mixamo's "Take 001" is beside its "mixamo.com".
void add_takes(const aiScene& scene, const FbxNodes& nodes, GlbBuilder& glb);

}  // namespace troupe::unpack
