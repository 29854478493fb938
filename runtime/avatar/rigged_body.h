#pragma once

#include "runtime/mesh/model.h"
#include "runtime/rig/rig.h"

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
  Vector2 eye_gain = Vector2::Ones();  ///< The share of a turn, sideways and upward, that its eyes make.
  std::vector<std::string> omissions;  ///< Sentences on what cannot be shown as it was made.
  bool has_springs = false;
};

}  // namespace troupe
