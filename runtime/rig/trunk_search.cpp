#include "runtime/rig/trunk_search.h"

#include <algorithm>

#include "runtime/rig/bone_names.h"
#include "runtime/rig/name_search.h"
#include "runtime/rig/skin_joints.h"

namespace troupe {
namespace {

/// In lengths of the trunk. A height is 0 at the hip joints and 1 at the shoulder joints.
struct TrunkShape {
  float lowest_root = -0.35F;
  float highest_root = 0.35F;
  float lowest_vertebra = 0.2F;
  float lowest_neck = 0.98F;
  float highest_head = 1.6F;
  float furthest_aside = 0.04F;  ///< From the plane between left and right.
  float furthest_ahead = 0.4F;   ///< Or behind.
};

constexpr TrunkShape trunk_shape;

/// The line from between the hips to between the shoulders, at rest.
class TrunkLine {
 public:
  TrunkLine(const Rig& rig, const BoneMap& bones)
      : rig_(rig),
        hips_(midpoint(bones, rig.rest, Joint::l_hip)),
        along_(midpoint(bones, rig.rest, Joint::l_shoulder) - hips_),
        left_((bones[Joint::l_hip]->position_in(rig.rest) - hips_).normalized()) {}

  float height(NodeIndex node) const { return offset(node).dot(along_.normalized()); }
  bool is_at_hips(NodeIndex node) const { return offset(node).norm() < 0.6F; }

  /// The nodes near the line that move something and that `suits`, from the lowest up.
  std::vector<NodeIndex> column(const std::function<bool(NodeIndex)>& suits) const {
    std::vector<NodeIndex> nodes;
    for (NodeIndex node = 0; node < rig_.nodes.size(); ++node) {
      if (rig_.nodes[node].kind < NodeKind::idle &&
          std::abs(offset(node).dot(left_)) < trunk_shape.furthest_aside &&
          offset(node).cross(along_.normalized()).norm() < trunk_shape.furthest_ahead && suits(node))
        nodes.push_back(node);
    }
    std::ranges::stable_sort(nodes, {}, [&](NodeIndex node) { return height(node); });
    return without_helpers(rig_, std::move(nodes));
  }

 private:
  Vector3 offset(NodeIndex node) const { return (rig_.rest[node].position - hips_) / along_.norm(); }

  const Rig& rig_;
  Vector3 hips_, along_, left_;
};

bool is_called(const RigNode& node, std::initializer_list<std::string_view> any_of) {
  const NameParts parts = parts_of(node.name);
  return !parts.side && std::ranges::any_of(any_of, [&](std::string_view word) {
    return parts.words.find(word) != std::string::npos;
  });
}

bool is_called_back(const RigNode& node) {
  return is_called(node, {"hip", "pelvis", "waist", "abdomen", "spine", "torso", "chest"});
}

bool holds(const Rig& rig, NodeIndex node, const BoneMap& bones, std::initializer_list<Joint> any_of) {
  return std::ranges::any_of(any_of, [&](Joint joint) { return rig.is_under(bones[joint]->node, node); });
}

struct TrunkNodes {
  NodeIndex root = 0;
  std::optional<NodeIndex> pelvis;
  std::vector<NodeIndex> back, neck;  ///< Each from the lowest up.
};

std::optional<TrunkNodes> trunk_by_tree(const Rig& rig, const BoneMap& bones, const TrunkLine& line) {
  const NodeIndex head = bones[Joint::skullbase]->node;
  const auto pelvis = rig.common_ancestor(bones[Joint::l_hip]->node, bones[Joint::r_hip]->node);
  const auto chest = rig.common_ancestor(bones[Joint::l_shoulder]->node, bones[Joint::r_shoulder]->node);
  if (!pelvis || !chest || !rig.is_under(head, *chest)) return std::nullopt;
  const auto root = bones[Joint::root] ? bones[Joint::root]->node : rig.common_ancestor(*pelvis, head);
  if (!root || *root == *chest || !rig.is_under(*chest, *root) || !line.is_at_hips(*root))
    return std::nullopt;
  TrunkNodes trunk{*root, line.is_at_hips(*pelvis) && *pelvis != *root ? pelvis : std::nullopt};
  for (const NodeIndex node : without_helpers(rig, rig.between(*root, head))) {
    // 3ds Max hangs the arms from the neck.
    const bool is_neck = node > *chest || (node == *chest && is_called(rig.nodes[node], {"neck"}));
    if (is_neck && is_called_back(rig.nodes[node]) && line.height(node) < 0.75F) return std::nullopt;
    (is_neck ? trunk.neck : trunk.back).push_back(node);
  }
  if (trunk.back.empty()) return std::nullopt;
  if (trunk.pelvis && !rig.is_under(*trunk.pelvis, *root)) trunk.pelvis.reset();
  if (trunk.pelvis && rig.is_under(*chest, *trunk.pelvis)) trunk.pelvis.reset();
  return trunk;
}

std::optional<TrunkNodes> trunk_by_place(const Rig& rig, const BoneMap& bones, const TrunkLine& line) {
  const NodeIndex head = bones[Joint::skullbase]->node;
  std::vector<NodeIndex> column = line.column([&](NodeIndex node) {
    const bool belongs = is_called_back(rig.nodes[node]) || is_called(rig.nodes[node], {"neck"}) ||
                         holds(rig, node, bones, {Joint::skullbase, Joint::l_shoulder, Joint::l_hip});
    return belongs && !plays_a_joint(bones, node) && line.height(node) > trunk_shape.lowest_root &&
           line.height(node) < line.height(head);
  });
  std::optional<NodeIndex> root = rig.common_ancestor(bones[Joint::l_hip]->node, head);
  if (bones[Joint::root]) {
    root = bones[Joint::root]->node;
  } else if (!column.empty() && line.height(column[0]) < trunk_shape.highest_root) {
    root = column[0];
  }
  if (!root) return std::nullopt;
  TrunkNodes trunk{*root};
  for (const NodeIndex node : column) {
    const bool is_neck = !trunk.neck.empty() || line.height(node) > trunk_shape.lowest_neck ||
                         is_called(rig.nodes[node], {"neck"});
    if (node != *root) (is_neck ? trunk.neck : trunk.back).push_back(node);
  }
  return trunk;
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
void lay_spine(const TrunkNodes& trunk, const TrunkLine& line, BoneMap& bones) {
  if (std::any_of(&bones[Joint::vl5], &bones[Joint::skullbase],
                  [](const auto& bone) { return bone.has_value(); }))
    return;
  std::vector<std::pair<NodeIndex, float>> shares;
  for (std::size_t i = 0; i < trunk.back.size(); ++i) {
    const float top = i + 1 < trunk.back.size() ? line.height(trunk.back[i + 1]) : 1;
    const float middle = (line.height(trunk.back[i]) + top) / 2;
    shares.emplace_back(trunk.back[i],
                        (middle - trunk_shape.lowest_vertebra) / (1 - trunk_shape.lowest_vertebra));
  }
  spread_over(shares, Joint::vl5, Joint::vt1, bones);
  shares.clear();
  for (const NodeIndex node : trunk.neck)
    shares.emplace_back(node,
                        (static_cast<float>(shares.size()) + 0.5F) / static_cast<float>(trunk.neck.size()));
  spread_over(shares, Joint::vc7, Joint::vc1, bones);
}

/// The last node that holds this arm alone, or else one that is named for it.
std::optional<Bone> find_collar(const Rig& rig, const BoneMap& bones, Side side) {
  const NodeIndex arm = bones[on_side(side, Joint::l_shoulder)]->node;
  const auto chest = rig.common_ancestor(arm, bones[on_side(opposite(side), Joint::l_shoulder)]->node);
  std::vector<NodeIndex> collar = chest ? rig.between(*chest, arm) : std::vector<NodeIndex>();
  std::erase_if(collar, [&](NodeIndex node) { return plays_a_joint(bones, node); });
  collar = without_helpers(rig, std::move(collar));
  std::optional<Bone> named = collar_by_name(rig, bones, side);
  if (collar.empty() || (named && rig.nodes[named->node].kind < rig.nodes[collar.back()].kind)) return named;
  return Bone{collar.back(), Evidence::structure};
}

}  // namespace

std::optional<Bone> head_by_place(const Rig& rig, const BoneMap& bones) {
  const TrunkLine line(rig, bones);
  const std::vector<NodeIndex> column = line.column([&](NodeIndex node) {
    return line.height(node) > trunk_shape.lowest_neck && !plays_a_joint(bones, node) &&
           !holds(rig, node, bones, {Joint::l_shoulder, Joint::r_shoulder}) &&
           !is_called(rig.nodes[node], {"jaw", "chin", "tongue", "teeth", "lip", "nose", "eye", "brow",
                                        "face", "hair", "hat"});
  });
  if (column.empty()) return std::nullopt;
  // The bones of the face branch from the head. Where there are none, it is the last before the crown.
  std::size_t head = 0;
  while (head + 1 < column.size() && rig.children_of(column[head]).size() < 2 &&
         (head == 0 || line.height(column[head + 1]) < trunk_shape.highest_head))
    ++head;
  return Bone{column[head], Evidence::structure};
}

Result<> find_trunk(const Rig& rig, BoneMap& bones) {
  const TrunkLine line(rig, bones);
  std::optional<TrunkNodes> trunk = trunk_by_tree(rig, bones, line);
  if (!trunk) trunk = trunk_by_place(rig, bones, line);
  if (!trunk) return Error{"no bone was found for hips, and its legs and head do not hang from one root"};
  if (!bones[Joint::root]) bones[Joint::root] = Bone{trunk->root, Evidence::structure};
  if (!bones[Joint::sacroiliac] && trunk->pelvis)
    bones[Joint::sacroiliac] = Bone{*trunk->pelvis, Evidence::structure};
  lay_spine(*trunk, line, bones);
  for (const Side side : both_sides) {
    std::optional<Bone>& collar = bones[on_side(side, Joint::l_sternoclavicular)];
    if (!collar) collar = find_collar(rig, bones, side);
  }
  return {};
}

}  // namespace troupe
