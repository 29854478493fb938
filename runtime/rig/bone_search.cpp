#include "runtime/rig/bone_search.h"

#include <fmt/core.h>
#include <algorithm>
#include <map>
#include <utility>

#include "runtime/base/text.h"
#include "runtime/rig/bone_names.h"
#include "runtime/rig/name_search.h"
#include "runtime/rig/skin_joints.h"
#include "runtime/rig/standing.h"
#include "runtime/rig/structure_search.h"
#include "runtime/rig/trunk_search.h"

namespace troupe {
namespace {

constexpr std::array needed_joints = {Joint::skullbase,  Joint::l_shoulder, Joint::l_elbow, Joint::l_wrist,
                                      Joint::r_shoulder, Joint::r_elbow,    Joint::r_wrist, Joint::l_hip,
                                      Joint::l_knee,     Joint::l_ankle,    Joint::r_hip,   Joint::r_knee,
                                      Joint::r_ankle};

bool is_needed(Joint joint) { return std::ranges::find(needed_joints, joint) != needed_joints.end(); }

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
    if (!name && is_needed(joint))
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
    return Error{fmt::format("{} and {} are {}", describe_bone(rig, bones, a), describe_bone(rig, bones, b),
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
  if (has_toes_backward(rig, bones))
    return Error{
        "with these sides its toes point backward; exchange left and right, which are the body's own"};
  return {};
}

/// Of two joints with one node, the one that a body can do without is left out.
Result<> settle_shared_nodes(const Rig& rig, BoneMap& bones) {
  const auto is_firm = [&](Joint joint) {
    return joint == Joint::root || is_needed(joint) || bones[joint]->evidence == Evidence::bones_file;
  };
  std::map<NodeIndex, Joint> players;
  for (const Joint joint : all_joints) {
    if (!bones[joint] || bones[joint]->is_borrowed()) continue;
    Joint& earlier = players.try_emplace(bones[joint]->node, joint).first->second;
    if (earlier == joint) continue;
    if (is_firm(earlier) && is_firm(joint)) {
      return Error{fmt::format("the node '{}' cannot be both {} and {}",
                               excerpt(rig.nodes[bones[joint]->node].name), humanoid_name_of(earlier),
                               humanoid_name_of(joint))};
    }
    bones[is_firm(joint) ? std::exchange(earlier, joint) : joint].reset();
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

/// Finds the limbs, the head and the trunk.
Result<BoneMap> find_main_bones(const Rig& rig, BoneMap bones) {
  find_by_hanim_names(rig, bones);
  find_limbs_by_name(rig, bones);
  for (const Joint middle : {Joint::l_elbow, Joint::r_elbow, Joint::l_knee, Joint::r_knee})
    complete_limb(rig, middle, bones);
  // A node that is called the head but moves nothing may be an animator's control.
  const std::optional<Bone> head = bones[Joint::skullbase];
  const bool has_head =
      head && (head->evidence != Evidence::name || rig.nodes[head->node].kind != NodeKind::idle);
  if (!check_needed(rig, bones)) find_limbs_by_structure(rig, bones);
  const auto is_found = [&](Joint joint) { return joint == Joint::skullbase || bones[joint]; };
  if (!has_head && std::ranges::all_of(needed_joints, is_found)) {
    const std::optional<Bone> otherwise = std::exchange(bones[Joint::skullbase], std::nullopt);
    const std::optional<Bone> by_place = head_by_place(rig, bones);
    bones[Joint::skullbase] = by_place ? by_place : otherwise;
  }
  Result<> step = check_needed(rig, bones);
  if (step) step = settle_shared_nodes(rig, bones);
  if (step) step = check_limb_lengths(rig, bones);
  if (step) step = find_trunk(rig, bones);
  if (!step) return step.error();
  return bones;
}

}  // namespace

Result<BoneMap> find_bones(const Rig& rig, const BoneTable& table, const BoneMap& declared) {
  BoneMap given = declared;
  if (Result<> applied = apply_table(rig, table, given); !applied) return applied.error();
  const std::optional<Rig> skin = skin_alone(rig);
  Result<BoneMap> found = find_main_bones(skin ? *skin : rig, given);
  // A body of rigid parts may have a skin for no more than its hands or its cloak.
  if (!found && skin) found = find_main_bones(rig, given);
  if (!found) return found;
  BoneMap& bones = *found;
  find_details_by_name(rig, bones);
  find_toes_by_place(rig, bones);
  for (const BoneTable::Entry& entry : table.entries) {
    if (!entry.node && entry.joint != Joint::root) bones[entry.joint].reset();
  }
  if (Result<> settled = settle_shared_nodes(rig, bones); !settled) return settled.error();
  find_tips(rig, bones);
  if (Result<> sides = check_sides(rig, table, bones); !sides) return sides.error();
  return found;
}

bool is_hanim(const Rig& rig, const BoneMap& bones) {
  return std::ranges::all_of(needed_joints, [&](Joint joint) {
    return lower_case(rig.nodes[bones[joint]->node].name) == name_of(joint);
  });
}

}  // namespace troupe
