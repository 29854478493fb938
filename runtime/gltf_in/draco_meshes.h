#pragma once

#include "runtime/gltf_in/document.h"

namespace troupe::gltf {

/// Gives each primitive that `KHR_draco_mesh_compression` has packed plain accessors in its place.
void unpack_draco_meshes(Document& document);

}  // namespace troupe::gltf
