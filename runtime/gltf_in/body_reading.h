#pragma once

#include "runtime/avatar/rigged_body.h"
#include "runtime/gltf_in/document.h"
#include "runtime/gltf_in/vrm_reading.h"

namespace troupe::gltf {

/// Every mesh of the scene, as it stands at rest.
RiggedBody read_body(Document& document, const NodeTree& tree, const VrmTables& vrm);

}  // namespace troupe::gltf
