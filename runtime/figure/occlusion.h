#pragma once

#include "runtime/mesh/mesh.h"

namespace troupe {

/// Sets the openness of each vertex of `receivers`: how much of the sky they and `others` leave it.
void bake_occlusion(std::span<Mesh* const> receivers, std::span<const Mesh* const> others);

}  // namespace troupe
