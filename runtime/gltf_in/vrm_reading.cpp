#include "runtime/gltf_in/vrm_reading.h"

#include <algorithm>

#include "runtime/rig/bone_names.h"

namespace troupe::gltf {
namespace {

void declare_bone(std::string_view name, const JsonView& node, const NodeTree& tree, VrmTables& tables) {
  // Some exporters write -1 for a bone that the body lacks.
  if (const std::optional<Joint> joint = joint_named(name); joint && node.number(-1) >= 0)
    tables.bones[*joint] = Bone{tree.named_by(node), Evidence::vrm_table};
}

void declare_bones(const JsonView& vrm, const NodeTree& tree, VrmTables& tables) {
  const JsonView bones = vrm["humanoid"]["humanBones"];
  for (const std::string& name : bones.keys()) declare_bone(name, bones[name]["node"], tree, tables);
}

float gain_of(const JsonView& range, std::string_view input, std::string_view output) {
  return std::clamp(range[output].number(10) / std::max(range[input].number(90), 1.0F), 0.0F, 1.0F);
}

/// Version 0 calls the thumb's bones as it does a finger's.
std::string renamed_thumb(std::string name) {
  for (const auto& [old_name, new_name] :
       {std::pair("ThumbProximal", "ThumbMetacarpal"), {"ThumbIntermediate", "ThumbProximal"}}) {
    if (name.ends_with(old_name)) return name.substr(0, name.find(old_name)) + new_name;
  }
  return name;
}

void read_version_0(const JsonView& vrm, const NodeTree& tree, VrmTables& tables) {
  tables.format = "VRM 0.x";
  for (const JsonView& bone : vrm["humanoid"]["humanBones"].items())
    declare_bone(renamed_thumb(bone["bone"].text()), bone["node"], tree, tables);
  for (const JsonView& group : vrm["blendShapeMaster"]["blendShapeGroups"].items()) {
    const std::string preset = group["presetName"].text("unknown");
    NamedShape& shape =
        tables.expressions.emplace_back(NamedShape{preset == "unknown" ? group["name"].text() : preset});
    for (const JsonView& bind : group["binds"].items()) {
      if (bind["mesh"].number(-1) >= 0 && bind["index"].number(-1) >= 0)
        shape.binds.push_back(
            {bind["mesh"].whole(), bind["index"].whole(), bind["weight"].number(100) / 100});
    }
  }
  const JsonView eyes = vrm["firstPerson"];
  tables.eye_gain = {gain_of(eyes["lookAtHorizontalOuter"], "xRange", "yRange"),
                     gain_of(eyes["lookAtVerticalDown"], "xRange", "yRange")};
  tables.has_springs = vrm["secondaryAnimation"]["boneGroups"].size() > 0;
}

void read_version_1(const JsonView& vrm, const NodeTree& tree, VrmTables& tables) {
  tables.format = "VRM 1.0";
  declare_bones(vrm, tree, tables);
  for (const JsonView& group : {vrm["expressions"]["preset"], vrm["expressions"]["custom"]}) {
    for (const std::string& name : group.keys()) {
      NamedShape& shape = tables.expressions.emplace_back(NamedShape{name});
      for (const JsonView& bind : group[name]["morphTargetBinds"].items()) {
        shape.binds.push_back({tree.nodes[tree.named_by(bind["node"])]["mesh"].whole(), bind["index"].whole(),
                               bind["weight"].number(1)});
      }
    }
  }
  tables.eye_gain = {gain_of(vrm["lookAt"]["rangeMapHorizontalOuter"], "inputMaxValue", "outputScale"),
                     gain_of(vrm["lookAt"]["rangeMapVerticalDown"], "inputMaxValue", "outputScale")};
}

}  // namespace

VrmTables read_vrm_tables(const JsonView& root, const NodeTree& tree) {
  VrmTables tables;
  if (const JsonView vrm = root.extension("VRMC_vrm")) {
    read_version_1(vrm, tree, tables);
    tables.has_springs = root.extension("VRMC_springBone")["springs"].size() > 0;
  } else if (root.extension("VRM")) {
    read_version_0(root.extension("VRM"), tree, tables);
  } else if (const JsonView animation = root.extension("VRMC_vrm_animation")) {
    declare_bones(animation, tree, tables);
  }
  return tables;
}

}  // namespace troupe::gltf
