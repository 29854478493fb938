#include "runtime/rig/structure_search.h"

#include <algorithm>

#include "runtime/rig/bone_names.h"

namespace troupe {
namespace {

using Chain = std::vector<NodeIndex>;

/// The longest way down from each node.
class Branches {
 public:
  explicit Branches(const Rig& rig)
      : reach_(rig.nodes.size()), next_(rig.nodes.size()), children_(rig.nodes.size()) {
    for (NodeIndex node = rig.nodes.size(); node-- > 0;) {
      const std::optional<NodeIndex> parent = rig.nodes[node].parent;
      if (!parent || rig.nodes[node].kind == NodeKind::mesh) continue;
      children_[*parent].push_back(node);
      const float through = reach_[node] + rig.distance(*parent, node);
      if (next_[*parent] && through < reach_[*parent]) continue;
      reach_[*parent] = through;
      next_[*parent] = node;
    }
    for (Chain& children : children_)
      std::ranges::stable_sort(children, std::greater(), [&](NodeIndex node) { return reach_[node]; });
  }

  float reach(NodeIndex node) const { return reach_[node]; }

  /// The longest first.
  const Chain& children(NodeIndex node) const { return children_[node]; }

  Chain chain_from(NodeIndex node) const {
    Chain chain = {node};
    while (next_[chain.back()]) chain.push_back(*next_[chain.back()]);
    return chain;
  }

 private:
  std::vector<float> reach_;
  std::vector<std::optional<NodeIndex>> next_;
  std::vector<Chain> children_;
};

struct LimbPair {
  NodeIndex fork;
  std::array<Chain, 2> limbs;
  float length;
};

/// Pairs of sibling branches of one length and one number of bones, the longest first.
std::vector<LimbPair> like_branches(const Rig& rig, const Branches& branches) {
  std::vector<LimbPair> pairs;
  for (NodeIndex fork = 0; fork < rig.nodes.size(); ++fork) {
    const Chain& children = branches.children(fork);
    for (std::size_t i = 0; i + 1 < std::min<std::size_t>(children.size(), 8); ++i) {
      LimbPair pair{fork,
                    {branches.chain_from(children[i]), branches.chain_from(children[i + 1])},
                    branches.reach(children[i + 1])};
      if (pair.limbs[0].size() >= 3 && pair.limbs[0].size() == pair.limbs[1].size() &&
          pair.length > 0.88F * branches.reach(children[i]))
        pairs.push_back(std::move(pair));
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), &LimbPair::length);
  return pairs;
}

/// The three joints around the two long bones of a limb.
std::array<NodeIndex, 3> long_bones(const Rig& rig, const Chain& chain) {
  const auto shorter = [&](std::size_t i) {
    return std::min(rig.distance(chain[i], chain[i + 1]), rig.distance(chain[i + 1], chain[i + 2]));
  };
  std::size_t best = 0;
  for (std::size_t i = 1; i + 2 < chain.size(); ++i) best = shorter(i) > shorter(best) ? i : best;
  return {chain[best], chain[best + 1], chain[best + 2]};
}

std::optional<NodeIndex> head_beside(const Rig& rig, const Branches& branches, const LimbPair& arms) {
  for (const NodeIndex child : branches.children(arms.fork)) {
    if (child == arms.limbs[0][0] || child == arms.limbs[1][0]) continue;
    std::optional<NodeIndex> head;
    for (const NodeIndex node : branches.chain_from(child)) {
      if (rig.nodes[node].kind >= NodeKind::idle) break;
      head = node;
      if (branches.children(node).size() > 1) break;
    }
    if (head) return head;
  }
  return std::nullopt;
}

/// Toes point forward. Without them the rig is taken to face +Z, as glTF asks.
Vector3 leftward(const Rig& rig, const LimbPair& legs, NodeIndex head) {
  const auto at = [&](NodeIndex node) { return rig.rest[node].position; };
  const Vector3 up = (at(head) - at(legs.fork)).normalized();
  Vector3 forward = Vector3::Zero();
  for (const Chain& leg : legs.limbs) forward += at(leg.back()) - at(long_bones(rig, leg)[2]);
  const Vector3 left = up.cross(forward);
  return left.norm() > 0.02F * legs.length ? left : Vector3::UnitX();
}

void take_limbs(const Rig& rig, const LimbPair& pair, const Vector3& left, Joint top, BoneMap& bones) {
  const std::array first = long_bones(rig, pair.limbs[0]);
  const std::array second = long_bones(rig, pair.limbs[1]);
  const bool lies_left = (rig.rest[first[0]].position - rig.rest[second[0]].position).dot(left) > 0;
  const Side side = parts_of(rig.nodes[first[1]].name).side.value_or(lies_left ? Side::left : Side::right);
  for (std::size_t i = 0; i < 3; ++i) {
    for (const auto& [its_side, node] : {std::pair(side, first[i]), std::pair(opposite(side), second[i])}) {
      std::optional<Bone>& bone = bones[on_side(its_side, next_joint(top, i))];
      if (!bone) bone = Bone{node, Evidence::structure};
    }
  }
}

}  // namespace

void find_toes_by_place(const Rig& rig, BoneMap& bones) {
  const auto at = [&](Joint joint) { return bones[joint]->position_in(rig.rest); };
  const Vector3 up = (at(Joint::skullbase) - midpoint(bones, rig.rest, Joint::l_ankle)).normalized();
  const Vector3 ahead = (at(Joint::l_hip) - at(Joint::r_hip)).cross(up).normalized();
  for (const Side side : both_sides) {
    std::optional<Bone>& toes = bones[on_side(side, Joint::l_metatarsal)];
    if (toes) continue;
    const Vector3 ankle = at(on_side(side, Joint::l_ankle));
    float nearest = 0.6F * (at(on_side(side, Joint::l_knee)) - ankle).norm();
    for (NodeIndex node = 0; node < rig.nodes.size(); ++node) {
      const Vector3 way = rig.rest[node].position - ankle;
      if (rig.nodes[node].kind != NodeKind::deforming || way.norm() >= nearest ||
          way.dot(ahead) <= 0.6F * way.norm() || way.dot(up) > 0 || plays_a_joint(bones, node))
        continue;
      nearest = way.norm();
      toes = Bone{node, Evidence::structure};
    }
  }
}

void find_limbs_by_structure(const Rig& rig, BoneMap& bones) {
  const Branches branches(rig);
  std::vector<LimbPair> pairs = like_branches(rig, branches);
  if (pairs.size() < 2 || pairs[0].fork == pairs[1].fork) return;
  // The arms branch off further from the root than the legs.
  const auto depth = [&](const LimbPair& pair) {
    const std::optional<NodeIndex> root = rig.common_ancestor(pairs[0].fork, pairs[1].fork);
    return root ? rig.distance(*root, pair.fork) : 0;
  };
  if (depth(pairs[0]) > depth(pairs[1])) std::swap(pairs[0], pairs[1]);
  const std::optional<NodeIndex> head = head_beside(rig, branches, pairs[1]);
  if (!head) return;
  const Vector3 left = leftward(rig, pairs[0], *head);
  take_limbs(rig, pairs[0], left, Joint::l_hip, bones);
  take_limbs(rig, pairs[1], left, Joint::l_shoulder, bones);
  if (!bones[Joint::skullbase]) bones[Joint::skullbase] = Bone{*head, Evidence::structure};
}

}  // namespace troupe
