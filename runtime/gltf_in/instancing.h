#pragma once

#include "runtime/avatar/rigged_body.h"
#include "runtime/gltf_in/document.h"
#include "runtime/gltf_in/node_tree.h"

namespace troupe::gltf {

/// Whether it is in the scene, and `KHR_node_visibility` hides neither it nor a node above it.
bool is_shown(const NodeTree& tree, NodeIndex node);

/// Where a node shows its mesh, within its own frame: once, or as `EXT_mesh_gpu_instancing` says.
std::vector<Transform> instances_of(Document& document, const JsonView& node);

/// Joins another copy of the same primitive to a surface, so that all are drawn at once.
void append_instance(RiggedSurface& all, const RiggedSurface& copy);

}  // namespace troupe::gltf
