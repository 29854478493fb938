#pragma once

#include "runtime/gltf_in/document.h"
#include "runtime/gltf_in/node_tree.h"
#include "runtime/rig/rig_motion.h"

namespace troupe::gltf {

/// Samples an animation at the rate of its keys where they are evenly spaced, and at 30 frames/s where not.
RigMotion read_animation(Document& document, const NodeTree& tree, const JsonView& animation);

}  // namespace troupe::gltf
