#include "runtime/rig/bone_search.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/rig/bone_names.h"
#include "runtime/rig/name_search.h"
#include "runtime/rig/structure_search.h"

namespace troupe {
namespace {

constexpr std::array needed_joints = {Joint::skullbase,  Joint::l_shoulder, Joint::l_elbow, Joint::l_wrist,
                                      Joint::r_shoulder, Joint::r_elbow,    Joint::r_wrist, Joint::l_hip,
                                      Joint::l_knee,     Joint::l_ankle,    Joint::r_hip,   Joint::r_knee,
                                      Joint::r_ankle};

std::vector<std::string> node_names(const Rig& rig) {
  std::vector<std::string> names;
  for (const RigNode& node : rig.nodes) {
    if (!node.name.empty()) names.push_back(node.name);
  }
  return names;
}

Result<> apply_table(const Rig& rig, const BoneTable& table, BoneMap& bones) {
  for (const auto& [joint, name, line] : table.entries) {
    bones[joint].reset();
    if (!name && std::ranges::find(needed_joints, joint) != needed_joints.end())
      return error_at(line,
                      fmt::format("a person needs '{}', so it cannot be none", humanoid_name_of(joint)));
    if (!name) continue;
    for (NodeIndex node = 0; node < rig.nodes.size(); ++node) {
      if (rig.nodes[node].name == *name &&
          (!bones[joint] || rig.nodes[node].kind < rig.nodes[bones[joint]->node].kind))
        bones[joint] = Bone{node, Evidence::bones_file};
    }
    if (bones[joint]) continue;
    return error_at(
        line, fmt::format("the rig has no node '{}'{}", excerpt(*name), suggestion(*name, node_names(rig))));
  }
  return {};
}

/// Where the middle joint of a limb is known, its neighbours follow. Where digits hang straight from the
/// forearm, the wrist is put among their roots.
void complete_limb(const Rig& rig, Joint middle, BoneMap& bones) {
  if (!bones[middle]) return;
  const NodeIndex node = bones[middle]->node;
  if (!bones[parent_of(middle)] && rig.nodes[node].parent)
    bones[parent_of(middle)] = Bone{*rig.nodes[node].parent, Evidence::structure};
  const std::vector<NodeIndex> children = rig.children_of(node);
  std::optional<Bone>& end = bones[next_joint(middle)];
  if (end || children.empty()) return;
  Vector3 sum = Vector3::Zero();
  for (const NodeIndex child : children) sum += rig.rest[child].position - rig.rest[node].position;
  end = children.size() == 1
            ? Bone{children[0], Evidence::structure}
            : Bone{node, Evidence::structure,
                   rig.rest[node].rotation.conjugate() * sum / static_cast<float>(children.size())};
}

Result<> check_needed(const Rig& rig, const BoneMap& bones) {
  std::vector<std::string> missing;
  for (const Joint joint : needed_joints) {
    if (!bones[joint]) missing.push_back(humanoid_name_of(joint));
  }
  if (missing.empty()) return {};
  std::vector<std::string> names = node_names(rig);
  constexpr std::size_t listed = 40;
  if (names.size() > listed) {
    names[listed] = fmt::format("{} more", names.size() - listed);
    names.resize(listed + 1);
  }
  for (std::string& name : names) name = excerpt(name);
  return Error{
      fmt::format("{}; {}",
                  missing.size() == needed_joints.size()
                      ? "it has no skeleton of a person, with two arms, two legs and a head"
                      : "no bone was found for " + list_words(missing),
                  names.empty() ? "its nodes have no names" : "its nodes are " + list_words(names, "and"))};
}

Result<> check_limb_lengths(const Rig& rig, const BoneMap& bones) {
  const auto at = [&](Joint joint) { return bones[joint]->position_in(rig.rest); };
  const float size =
      (at(Joint::skullbase) - at(Joint::l_hip)).norm() + (at(Joint::l_hip) - at(Joint::l_knee)).norm();
  if (!(size > 1e-6F && size < 1e7F)) return Error{"its bones have no size that a body could have"};
  const auto check = [&](Joint a, Joint b) -> Result<> {
    const float length = (at(a) - at(b)).norm();
    if (length > size / 200 && length < size * 20) return {};
    return Error{fmt::format("{} ('{}') and {} ('{}') are {}", humanoid_name_of(a),
                             excerpt(rig.nodes[bones[a]->node].name), humanoid_name_of(b),
                             excerpt(rig.nodes[bones[b]->node].name),
                             length < size ? "in the same place" : "too far apart for one body")};
  };
  for (const Joint joint : needed_joints) {
    const bool is_top =
        parent_of(joint) == Joint::sacroiliac || joint == Joint::l_shoulder || joint == Joint::r_shoulder;
    const Joint other = joint == Joint::skullbase ? Joint::l_hip
                        : is_top                  ? Joint::skullbase
                                                  : parent_of(joint);
    if (Result<> apart = check(joint, other); !apart) return apart;
  }
  return check(Joint::l_hip, Joint::r_hip);
}

/// A table that mistakes the sides would send the limbs through the trunk.
Result<> check_sides(const Rig& rig, const BoneTable& table, const BoneMap& bones) {
  if (table.entries.empty()) return {};
  const auto at = [&](Joint joint) { return bones[joint]->position_in(rig.rest); };
  const Vector3 left = at(Joint::l_hip) - at(Joint::r_hip);
  if ((at(Joint::l_shoulder) - at(Joint::r_shoulder)).dot(left) < 0)
    return Error{
        "its left arm and its left leg are on opposite sides; exchange left and right for one of them"};
  const Vector3 up = at(Joint::skullbase) - midpoint(bones, rig.rest, Joint::l_ankle);
  const std::optional<NodeIndex> toes =
      bones[Joint::l_metatarsal] ? bones[Joint::l_metatarsal]->node : bones[Joint::l_ankle]->tip;
  if (toes &&
      left.cross(up).normalized().dot((rig.rest[*toes].position - at(Joint::l_ankle)).normalized()) < -0.7F)
    return Error{
        "with these sides its toes point backward; exchange left and right, which are the body's own"};
  return {};
}

/// Gives each of `nodes` the vertebra at its share of the way from `first` to `last`, each a later one.
void spread_over(const std::vector<std::pair<NodeIndex, float>>& nodes, Joint first, Joint last,
                 BoneMap& bones) {
  const auto steps = static_cast<float>(index_of(last) - index_of(first));
  std::size_t free = index_of(first);
  for (const auto& [node, share] : nodes) {
    const std::size_t wanted =
        index_of(first) +
        static_cast<std::size_t>(std::lround((share > 0 ? std::min(share, 1.0F) : 0) * steps));
    const std::size_t given = std::min(std::max(wanted, free), index_of(last));
    bones[given] = Bone{node, Evidence::structure};
    free = given + 1;
  }
}

/// A bone of the spine stands for the vertebra at its middle.
void find_spine(const Rig& rig, NodeIndex chest, BoneMap& bones) {
  if (std::any_of(&bones[Joint::vl5], &bones[Joint::skullbase],
                  [](const auto& bone) { return bone.has_value(); }))
    return;
  const Vector3 hips = midpoint(bones, rig.rest, Joint::l_hip);
  const Vector3 trunk = midpoint(bones, rig.rest, Joint::l_shoulder) - hips;
  const std::vector<NodeIndex> spine = rig.between(bones[Joint::root]->node, bones[Joint::skullbase]->node);
  const auto neck = std::ranges::upper_bound(spine, chest);
  const auto height = [&](auto node) {
    return node == neck ? 1 : (rig.rest[*node].position - hips).dot(trunk) / trunk.squaredNorm();
  };
  constexpr float lowest_vertebra = 0.2F;
  std::vector<std::pair<NodeIndex, float>> shares;
  for (auto node = spine.begin(); node != neck; ++node)
    shares.emplace_back(*node,
                        ((height(node) + height(node + 1)) / 2 - lowest_vertebra) / (1 - lowest_vertebra));
  spread_over(shares, Joint::vl5, Joint::vt1, bones);
  shares.clear();
  for (auto node = neck; node != spine.end(); ++node)
    shares.emplace_back(*node,
                        (static_cast<float>(node - neck) + 0.5F) / static_cast<float>(spine.end() - neck));
  spread_over(shares, Joint::vc7, Joint::vc1, bones);
}

Result<> find_trunk(const Rig& rig, BoneMap& bones) {
  const NodeIndex head = bones[Joint::skullbase]->node;
  const auto pelvis = rig.common_ancestor(bones[Joint::l_hip]->node, bones[Joint::r_hip]->node);
  const auto chest = rig.common_ancestor(bones[Joint::l_shoulder]->node, bones[Joint::r_shoulder]->node);
  const auto root = pelvis ? rig.common_ancestor(*pelvis, head) : std::nullopt;
  if (!root || !chest) return Error{"its arms, legs and head do not hang from one root"};
  if (!bones[Joint::root]) bones[Joint::root] = Bone{*root, Evidence::structure};
  if (!bones[Joint::sacroiliac] && *pelvis != *root && *pelvis != bones[Joint::root]->node)
    bones[Joint::sacroiliac] = Bone{*pelvis, Evidence::structure};
  find_spine(rig, *chest, bones);
  for (const Side side : both_sides) {
    const std::vector<NodeIndex> collar = rig.between(*chest, bones[on_side(side, Joint::l_shoulder)]->node);
    std::optional<Bone>& bone = bones[on_side(side, Joint::l_sternoclavicular)];
    if (!bone && !collar.empty()) bone = Bone{collar.back(), Evidence::structure};
  }
  return {};
}

void find_tips(const Rig& rig, BoneMap& bones) {
  for (const Joint joint : all_joints) {
    if (!bones[joint] || bones[joint]->is_borrowed()) continue;
    const std::vector<NodeIndex> children = rig.children_of(bones[joint]->node);
    if (children.size() == 1) bones[joint]->tip = children[0];
  }
}

}  // namespace

Result<BoneMap> find_bones(const Rig& rig, const BoneTable& table, const BoneMap& declared) {
  BoneMap bones = declared;
  if (Result<> applied = apply_table(rig, table, bones); !applied) return applied.error();
  find_by_hanim_names(rig, bones);
  find_limbs_by_name(rig, bones);
  for (const Joint middle : {Joint::l_elbow, Joint::r_elbow, Joint::l_knee, Joint::r_knee})
    complete_limb(rig, middle, bones);
  if (!check_needed(rig, bones)) find_limbs_by_structure(rig, bones);
  Result<> step = check_needed(rig, bones);
  if (step) step = check_limb_lengths(rig, bones);
  if (step) step = find_trunk(rig, bones);
  if (!step) return step.error();
  find_details_by_name(rig, bones);
  for (const BoneTable::Entry& entry : table.entries) {
    if (!entry.node && entry.joint != Joint::root) bones[entry.joint].reset();
  }
  find_tips(rig, bones);
  if (Result<> sides = check_sides(rig, table, bones); !sides) return sides.error();
  return bones;
}

bool is_hanim(const Rig& rig, const BoneMap& bones) {
  return std::ranges::all_of(needed_joints, [&](Joint joint) {
    return lower_case(rig.nodes[bones[joint]->node].name) == name_of(joint);
  });
}

}  // namespace troupe
