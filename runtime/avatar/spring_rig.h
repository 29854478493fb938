#pragma once

#include "runtime/rig/rig.h"

namespace troupe {

/// A capsule that a node carries. A ball's two ends are the same.
struct SpringCollider {
  NodeIndex node = 0;
  Vector3 from, to;
  float radius = 0;
};

/// A node that turns so that its tail swings, as VRM defines it.
struct SpringJoint {
  NodeIndex node = 0;
  Vector3 tail;
  float stiffness = 1;                 ///< The speed at which the tail is drawn along its line of rest.
  Vector3 gravity = Vector3::Zero();   ///< A speed likewise.
  float drag = 0.5F;                   ///< The share of its speed that it loses in each step.
  float radius = 0;                    ///< Of the tail, against colliders.
  std::optional<NodeIndex> centre;     ///< Movement that it shares with this node does not swing it.
  std::vector<std::size_t> colliders;  ///< Their places in the rig's list.
};

/// Hair, tails and clothes that swing. All is in the space and the units of the rig's rest pose.
struct SpringRig {
  std::vector<SpringJoint> joints;
  std::vector<SpringCollider> colliders;
};

}  // namespace troupe
