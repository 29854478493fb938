#pragma once

#include "runtime/avatar/rigged_body.h"
#include "runtime/gltf_in/vrm_reading.h"

namespace troupe::gltf {

/// Adds to the body each face shape whose role is known, from VRM's expressions and then from the names of
/// morph targets. Returns the targets that make each.
std::vector<std::vector<MorphBind>> bind_shapes(const JsonView& meshes, const VrmTables& vrm,
                                                RiggedBody& body);

}  // namespace troupe::gltf
