#pragma once

#include "runtime/json/json_view.h"
#include "runtime/rig/rig.h"

namespace troupe::gltf {

using Transform = Eigen::Affine3f;

/// A node's place within its parent.
struct LocalPlace {
  Vector3 translation = Vector3::Zero();
  Rotation rotation = Rotation::Identity();
  Vector3 scale = Vector3::Ones();
  std::optional<Transform> matrix;  ///< In place of the three.
};

/// The nodes of a file, each after its parent.
struct NodeTree {
  explicit NodeTree(const JsonView& root);

  /// The node whose number in the file `reference` holds.
  NodeIndex named_by(const JsonView& reference) const { return by_number[reference.index(by_number.size())]; }

  Rig rig;
  std::vector<JsonView> nodes;
  std::vector<NodeIndex> by_number;
  std::vector<bool> in_scene;
  std::vector<LocalPlace> places;
  std::vector<Transform> transforms;  ///< To the world, at rest.
};

std::vector<Transform> world_transforms(const Rig& rig, std::span<const LocalPlace> places);

/// Without their scales.
void rigid_frames(std::span<const Transform> transforms, NodeFrames& frames);

}  // namespace troupe::gltf
