#include "tests/runtime/avatar/exporting.h"

#include <fmt/format.h>
#include <numeric>
#include <random>

namespace troupe::testing {
namespace {

using Place = Eigen::Affine3f;

Puppet detailed_puppet() {
  PuppetFile file;
  const auto add = [&](const std::string& role, const std::string& parent, const Vector3& offset) {
    file.bones.push_back({role, role, static_cast<int>(file.node(parent)), offset});
  };
  add("jaw", "head", {0, -0.01F, 0.03F});
  for (const Side side : both_sides) {
    const std::string name(side_names[side]);
    const Vector3 out(outward(side), 0, 0);
    add(name + "Eye", "head", 0.03F * out + Vector3(0, 0.07F, 0.07F));
    add(name + "Twist", name + "LowerArm", 0.12F * out);
    for (const auto& [finger, z] : {std::pair("Index", 0.03F), {"Ring", -0.01F}}) {
      add(name + finger + "1", name + "Hand", 0.09F * out + Vector3(0, 0, z));
      add(name + finger + "2", name + finger + "1", 0.04F * out);
      add(name + finger + "3", name + finger + "2", 0.03F * out);
    }
  }
  return file.bones;
}

Puppet named(const Puppet& bones, Naming naming) {
  if (naming == Naming::vrm) return bones;
  if (naming == Naming::none) return numbered(bones);
  const std::array<std::string, 16> roles = {"hips",     "spine",    "chest",    "neck",     "head",  "jaw",
                                             "Eye",      "Shoulder", "UpperArm", "LowerArm", "Twist", "Hand",
                                             "UpperLeg", "LowerLeg", "Foot",     "Toes"};
  // The last two are the fingers, each of whose bones adds its number.
  const std::array<std::string, 6> schemes = {
      "Hips,Spine,Spine1,Neck,Head,Jaw,{Side}Eye,{Side}Shoulder,{Side}Arm,{Side}ForeArm,{Side}ForeArmRoll,{"
      "Side}Hand,"
      "{Side}UpLeg,{Side}Leg,{Side}Foot,{Side}ToeBase,{Side}HandIndex#,{Side}HandRing#",
      "pelvis,spine_01,spine_03,neck_01,head,jaw,eye_{s},clavicle_{s},upperarm_{s},lowerarm_{s},lowerarm_"
      "twist_01_{s},"
      "hand_{s},thigh_{s},calf_{s},foot_{s},ball_{s},index_0#_{s},ring_0#_{s}",
      "DEF-spine,DEF-spine.001,DEF-spine.003,DEF-spine.004,DEF-spine.006,DEF-jaw,DEF-eye.{S},DEF-shoulder.{S}"
      ","
      "DEF-upper_arm.{S},DEF-forearm.{S},DEF-forearm.{S}.001,DEF-hand.{S},DEF-thigh.{S},DEF-shin.{S},DEF-"
      "foot.{S},"
      "DEF-toe.{S},DEF-f_index.0#.{S},DEF-f_ring.0#.{S}",
      "CC_Base_Hip,CC_Base_Waist,CC_Base_Spine02,CC_Base_NeckTwist01,CC_Base_Head,CC_Base_JawRoot,CC_Base_{S}"
      "_Eye,"
      "CC_Base_{S}_Clavicle,CC_Base_{S}_Upperarm,CC_Base_{S}_Forearm,CC_Base_{S}_ForearmTwist02,CC_Base_{S}_"
      "Hand,"
      "CC_Base_{S}_Thigh,CC_Base_{S}_Calf,CC_Base_{S}_Foot,CC_Base_{S}_ToeBase,CC_Base_{S}_Index#,CC_Base_{S}"
      "_Ring#",
      "hip,abdomenLower,chestLower,neckLower,head,lowerJaw,{s}Eye,{s}Collar,{s}ShldrBend,{s}ForearmBend,"
      "{s}ForearmTwist,{s}Hand,{s}ThighBend,{s}Shin,{s}Foot,{s}Toe,{s}Index#,{s}Ring#",
      "Bip01 Pelvis,Bip01 Spine,Bip01 Spine1,Bip01 Neck,Bip01 Head,Bip01 Jaw,Bip01 {S} Eye,Bip01 {S} "
      "Clavicle,"
      "Bip01 {S} UpperArm,Bip01 {S} Forearm,Bip01 {S} ForeTwist,Bip01 {S} Hand,Bip01 {S} Thigh,Bip01 {S} "
      "Calf,"
      "Bip01 {S} Foot,Bip01 {S} Toe0,Bip01 {S} Finger1#,Bip01 {S} Finger3#"};
  std::istringstream scheme(schemes[index_of(naming) - 1]);
  std::map<std::string, std::string> names;
  for (const std::string& role : roles) std::getline(scheme, names[role], ',');
  for (const std::string finger : {"Index", "Ring"}) {
    std::string pattern;
    std::getline(scheme, pattern, ',');
    for (const std::string number : {"1", "2", "3"})
      names[finger + number] = std::string(pattern).replace(pattern.find('#'), 1, number);
  }
  return renamed(bones, names);
}

/// -1 stands for the armature.
int parent_in(const PuppetFile& file, const PuppetBone& bone, const ExportHabits& habits) {
  const auto is_any = [&](std::initializer_list<std::string_view> ends) {
    return std::ranges::any_of(ends, [&](std::string_view end) { return bone.role.ends_with(end); });
  };
  if (std::ranges::count(habits.detached, bone.role) > 0) return -1;
  switch (habits.hierarchy) {
    case Hierarchy::flat: return -1;
    case Hierarchy::flat_on_hips: return std::min(bone.parent, 0);
    case Hierarchy::loose_limbs: return is_any({"Shoulder", "UpperArm", "UpperLeg"}) ? -1 : bone.parent;
    case Hierarchy::loose_ends: return is_any({"Hand", "Foot"}) ? -1 : bone.parent;
    case Hierarchy::arms_on_neck:
      return is_any({"Shoulder"}) ? static_cast<int>(file.node("neck")) : bone.parent;
    default: return bone.parent;
  }
}

struct ExportedNode {
  std::string name;
  std::size_t parent;
  Place place;  ///< In the file's space.
};

nlohmann::json nodes_of(const std::vector<ExportedNode>& nodes, const ExportHabits& habits) {
  nlohmann::json json;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    const auto& [name, parent, place] = nodes[i];
    const Place local = parent == i ? place : nodes[parent].place.inverse() * place;
    json[i]["name"] = habits.numbers_nodes ? fmt::format("{}_0{}", name, i) : name;
    json[i]["matrix"] = std::vector<float>(local.data(), local.data() + 16);
    if (parent != i) json[parent]["children"].push_back(i);
  }
  return json;
}

}  // namespace

std::string exported(const ExportHabits& habits) {
  PuppetFile file{named(detailed_puppet(), habits.naming)};
  const std::size_t armature = file.bones.size();
  const Place top = habits.placing * habits.armature;
  std::mt19937 random(habits.roll_seed);
  const auto any = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
  std::vector<Vector3> centres;
  std::vector<ExportedNode> nodes;
  std::vector<float> unbinding;
  for (const PuppetBone& bone : file.bones) {
    centres.emplace_back(
        bone.offset + (bone.parent < 0 ? Vector3::Zero() : centres[static_cast<std::size_t>(bone.parent)]));
    Place place(habits.armature.linear());
    if (habits.roll_seed != 0) place.rotate(Rotation{any(), any(), any(), any()}.normalized());
    place.translation() = centres.back();
    const int parent = parent_in(file, bone, habits);
    nodes.push_back({habits.prefix + bone.name, parent < 0 ? armature : static_cast<std::size_t>(parent),
                     habits.placing * place});
    const Place inverse = place.inverse();
    unbinding.insert(unbinding.end(), inverse.data(), inverse.data() + 16);
  }
  nodes.push_back({"Armature", armature, top});
  const auto add_idle_joint = [&](const std::string& name, std::size_t parent, const Vector3& centre) {
    nodes.push_back({name, parent, habits.placing * Eigen::Translation3f(centre)});
  };
  for (const auto& [role, way] :
       {std::pair("head", Vector3(0, 0.2F, 0)), {"leftToes", {0, 0, 0.06F}}, {"rightToes", {0, 0, 0.06F}}}) {
    const std::size_t bone = file.node(role);
    if (habits.has_end_bones) add_idle_joint(nodes[bone].name + "_end", bone, centres[bone] + way);
  }
  for (const std::string name : {"head", "hips", "hand.L", "elbow.L", "knee.R", "foot.R"}) {
    if (habits.has_controls) add_idle_joint(name, armature, {0.3F, 1, -0.4F});
  }
  std::vector<std::size_t> joints(nodes.size());
  std::iota(joints.begin(), joints.end(), 0);
  unbinding.resize(16 * joints.size());
  for (std::size_t bone = 0; bone < armature && habits.hierarchy == Hierarchy::helper_nodes; ++bone) {
    nodes.push_back({nodes[bone].name + "_$Pivot$", nodes[bone].parent, nodes[bone].place});
    nodes[bone].parent = nodes.size() - 1;
  }
  nodes.push_back({habits.mesh_name, habits.mesh_is_in_armature ? armature : nodes.size(), top});
  const std::size_t matrices = file.add(unbinding, "MAT4", 16);
  return with_json_edited(file.glb(), [&](nlohmann::json& json) {
    json["nodes"] = nodes_of(nodes, habits);
    json["nodes"].back()["mesh"] = json["nodes"].back()["skin"] = 0;
    json["skins"][0] = {{"joints", joints}, {"inverseBindMatrices", matrices}};
  });
}

}  // namespace troupe::testing
