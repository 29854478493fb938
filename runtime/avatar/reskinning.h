#pragma once

#include "runtime/avatar/rigged_body.h"

namespace troupe {

/// Moves skins from a rig's nodes to the H-Anim bones. A node with no bone of its own follows the one above.
class Reskinning {
 public:
  Reskinning(const Rig& rig, const BoneMap& bones, const BoneFrames& modelled);

  /// The surface must already be in the space of the modelled frames.
  void apply(RiggedSurface& rigged) const;

 private:
  Skin spread_along_arm(Joint joint, const Vector3& point) const;

  const BoneFrames& modelled_;
  std::vector<Joint> joints_;  ///< For each node.
};

}  // namespace troupe
