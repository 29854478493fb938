#pragma once

#include <map>

#include "runtime/rig/rig.h"

namespace troupe {

/// For each node that has an aim constraint, the node that it points at.
using NodeAims = std::map<NodeIndex, NodeIndex>;

/// The joint that each node of a rig follows. One that plays none follows the node above it, unless it lies
/// along a limb, as a twist bone does, or aims along one, as a sleeve's does. One that hangs from no bone
/// follows the nearest part of the body.
std::vector<Joint> joints_of_nodes(const Rig& rig, const BoneMap& bones, const NodeAims& aims);

}  // namespace troupe
