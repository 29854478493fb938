#pragma once

#include "runtime/avatar/rigged_body.h"

namespace troupe {

/// Moves skins from a rig's nodes to the H-Anim bones.
class Reskinning {
 public:
  /// `joints` has the joint that each node follows.
  Reskinning(std::span<const Joint> joints, const BoneFrames& modelled)
      : modelled_(modelled), joints_(joints) {}

  /// The surface must already be in the space of the modelled frames.
  void apply(RiggedSurface& rigged) const;

 private:
  Skin spread_along_arm(Joint joint, const Vector3& point) const;

  const BoneFrames& modelled_;
  std::span<const Joint> joints_;
};

}  // namespace troupe
