#pragma once

#include "runtime/avatar/face_rules.h"
#include "runtime/avatar/node_joints.h"
#include "runtime/avatar/spring_rig.h"
#include "runtime/mesh/model.h"

namespace troupe {

struct NodeWeight {
  std::uint32_t node = 0;
  float weight = 0;
};

using NodeSkin = std::array<NodeWeight, 8>;

struct RiggedSurface {
  Surface surface;              ///< As it is at rest, in the file's own space.
  std::vector<NodeSkin> skins;  ///< One for each vertex.
  bool is_rigid = false;
};

/// An avatar as its file has it, still on its own skeleton.
struct RiggedBody {
  std::string format;
  Table<Picture> pictures;
  Table<FaceShape> shapes;  ///< Named by their roles.
  std::vector<RiggedSurface> surfaces;
  std::vector<std::string> unused_shapes;
  FaceRules face_rules;
  SpringRig springs;
  NodeAims aims;
  std::vector<std::string> omissions;  ///< Sentences on what cannot be shown as it was made.
};

}  // namespace troupe
