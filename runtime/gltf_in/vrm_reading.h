#pragma once

#include "runtime/avatar/face_rules.h"
#include "runtime/avatar/node_joints.h"
#include "runtime/avatar/spring_rig.h"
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
  ShapeRule rule;
  bool changes_materials = false;
  bool is_given = false;  ///< By a `.bones` file, so it takes its role even with no targets.
};

/// What a VRM file adds to glTF. For any other file it is empty.
struct VrmTables {
  std::string format = "glTF";
  BoneMap bones;
  std::vector<NamedShape> expressions;
  std::optional<EyeRanges> eye_ranges;
  SpringRig springs;
  NodeAims aims;
  std::vector<std::string> omissions;
};

VrmTables read_vrm_tables(const JsonView& root, const NodeTree& tree);

}  // namespace troupe::gltf
