#include "runtime/rig/rig.h"

#include <algorithm>

namespace troupe {

bool Rig::is_under(NodeIndex node, NodeIndex ancestor) const {
  while (node > ancestor && nodes[node].parent) node = *nodes[node].parent;
  return node == ancestor;
}

std::optional<NodeIndex> Rig::common_ancestor(NodeIndex a, NodeIndex b) const {
  while (a != b) {
    NodeIndex& later = a > b ? a : b;
    if (!nodes[later].parent) return std::nullopt;
    later = *nodes[later].parent;
  }
  return a;
}

std::vector<NodeIndex> Rig::between(NodeIndex ancestor, NodeIndex node) const {
  std::vector<NodeIndex> path;
  if (node == ancestor || !is_under(node, ancestor)) return path;
  for (node = *nodes[node].parent; node != ancestor; node = *nodes[node].parent) path.push_back(node);
  std::ranges::reverse(path);
  return path;
}

std::vector<NodeIndex> Rig::children_of(NodeIndex node) const {
  std::vector<NodeIndex> children;
  for (NodeIndex child = node + 1; child < nodes.size(); ++child) {
    if (nodes[child].parent == node && nodes[child].kind != NodeKind::mesh) children.push_back(child);
  }
  return children;
}

bool plays_a_joint(const BoneMap& bones, NodeIndex node) {
  return std::ranges::any_of(bones,
                             [&](const std::optional<Bone>& bone) { return bone && bone->node == node; });
}

Vector3 midpoint(const BoneMap& bones, const NodeFrames& frames, Joint left_joint) {
  return (bones[left_joint]->position_in(frames) +
          bones[on_side(Side::right, left_joint)]->position_in(frames)) /
         2;
}

}  // namespace troupe
