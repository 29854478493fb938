#include "runtime/gltf_in/vrm_reading.h"

#include <algorithm>

#include "runtime/base/curves.h"
#include "runtime/gltf_in/spring_reading.h"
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

/// `names` are those of the inner, outer, lower and upper ranges, and then of a range's two numbers.
EyeRanges eye_ranges_of(const JsonView& eyes, bool by_shapes, const std::array<std::string_view, 6>& names) {
  const auto range = [&](std::string_view name) {
    const float output = eyes[name][names[5]].number(by_shapes ? 1 : 10);
    return LookRange{radians(std::max(eyes[name][names[4]].number(90), 0.001F)),
                     by_shapes ? std::clamp(output, 0.0F, 100.0F) : radians(std::clamp(output, 0.0F, 90.0F))};
  };
  return {by_shapes, range(names[0]), range(names[1]), range(names[2]), range(names[3])};
}

ShapeRule rule_of(const JsonView& expression) {
  constexpr EnumNames<ShapeOverride, 3> names = {{"none", "block", "blend"}};
  const auto override_of = [&](std::string_view key) {
    return find_name(names, expression[key].text()).value_or(ShapeOverride::none);
  };
  return {expression["isBinary"].flag(),
          {{override_of("overrideMouth"), override_of("overrideBlink"), override_of("overrideLookAt")}}};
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
    shape.rule = rule_of(group);
    shape.changes_materials = group["materialValues"].size() > 0;
    for (const JsonView& bind : group["binds"].items()) {
      if (bind["mesh"].number(-1) >= 0 && bind["index"].number(-1) >= 0)
        shape.binds.push_back(
            {bind["mesh"].whole(), bind["index"].whole(), bind["weight"].number(100) / 100});
    }
  }
  const JsonView eyes = vrm["firstPerson"];
  tables.eye_ranges = eye_ranges_of(eyes, eyes["lookAtTypeName"].text() == "BlendShape",
                                    {"lookAtHorizontalInner", "lookAtHorizontalOuter", "lookAtVerticalDown",
                                     "lookAtVerticalUp", "xRange", "yRange"});
}

void read_version_1(const JsonView& vrm, const NodeTree& tree, VrmTables& tables) {
  tables.format = "VRM 1.0";
  declare_bones(vrm, tree, tables);
  for (NodeIndex node = 0; node < tree.nodes.size(); ++node) {
    const JsonView aim = tree.nodes[node].extension("VRMC_node_constraint")["constraint"]["aim"];
    if (aim && aim["weight"].number(1) > 0.5F) tables.aims[node] = tree.named_by(aim["source"]);
  }
  for (const JsonView& group : {vrm["expressions"]["preset"], vrm["expressions"]["custom"]}) {
    for (const std::string& name : group.keys()) {
      NamedShape& shape = tables.expressions.emplace_back(NamedShape{name});
      shape.rule = rule_of(group[name]);
      shape.changes_materials =
          group[name]["materialColorBinds"].size() + group[name]["textureTransformBinds"].size() > 0;
      for (const JsonView& bind : group[name]["morphTargetBinds"].items()) {
        shape.binds.push_back({tree.nodes[tree.named_by(bind["node"])]["mesh"].whole(), bind["index"].whole(),
                               bind["weight"].number(1)});
      }
    }
  }
  tables.eye_ranges =
      eye_ranges_of(vrm["lookAt"], vrm["lookAt"]["type"].text() == "expression",
                    {"rangeMapHorizontalInner", "rangeMapHorizontalOuter", "rangeMapVerticalDown",
                     "rangeMapVerticalUp", "inputMaxValue", "outputScale"});
}

}  // namespace

VrmTables read_vrm_tables(const JsonView& root, const NodeTree& tree) {
  VrmTables tables;
  if (const JsonView vrm = root.extension("VRMC_vrm")) {
    read_version_1(vrm, tree, tables);
  } else if (root.extension("VRM")) {
    read_version_0(root.extension("VRM"), tree, tables);
  } else if (const JsonView animation = root.extension("VRMC_vrm_animation")) {
    declare_bones(animation, tree, tables);
  }
  Result<SpringRig> springs = read_springs(root, tree);
  if (springs) tables.springs = std::move(*springs);
  if (!springs) tables.omissions.push_back("its spring bones do not swing, since " + springs.error().message);
  return tables;
}

}  // namespace troupe::gltf
