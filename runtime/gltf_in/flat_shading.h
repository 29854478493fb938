#pragma once

#include "runtime/avatar/rigged_body.h"

namespace troupe::gltf {

/// Gives each triangle corners of its own, whose normals are the triangle's, at rest and in each face shape.
void shade_flat(RiggedSurface& rigged);

}  // namespace troupe::gltf
