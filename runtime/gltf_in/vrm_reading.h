#pragma once

#include "runtime/gltf_in/node_tree.h"

namespace troupe::gltf {

/// One morph target of one mesh, as part of a face shape.
struct MorphBind {
  std::size_t mesh = 0;
  std::size_t target = 0;
  float weight = 1;
};

struct NamedShape {
  std::string name;
  std::vector<MorphBind> binds;
};

/// What a VRM file adds to glTF. For any other file it is empty.
struct VrmTables {
  std::string format = "glTF";
  BoneMap bones;
  std::vector<NamedShape> expressions;
  Vector2 eye_gain = Vector2::Ones();
  bool has_springs = false;
};

VrmTables read_vrm_tables(const JsonView& root, const NodeTree& tree);

}  // namespace troupe::gltf
