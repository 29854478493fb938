#pragma once

#include "unpack/glb_builder.h"

#include <assimp/mesh.h>

namespace troupe::unpack {

/// Writes a mesh's triangles, skin and shapes, and gives them as a primitive with no material. `joints` has
/// the place of each of its bones in the skin.
Json primitive_of(const aiMesh& mesh, std::span<const std::size_t> joints, bool shows_colours,
                  GlbBuilder& glb);

}  // namespace troupe::unpack
