#pragma once

#include "runtime/avatar/rigged_body.h"
#include "runtime/gltf_in/vrm_reading.h"
#include "runtime/rig/bone_table.h"

namespace troupe::gltf {

/// Puts the shapes that the lines of a `.bones` file make before VRM's expressions.
Result<> add_given_shapes(const JsonView& meshes, std::span<const BoneTable::Shape> lines, VrmTables& vrm);

/// Adds to the body each face shape whose role is known, from VRM's expressions and then from the names of
/// morph targets. Returns the targets that make each.
std::vector<std::vector<MorphBind>> bind_shapes(const JsonView& meshes, const VrmTables& vrm,
                                                RiggedBody& body);

}  // namespace troupe::gltf
