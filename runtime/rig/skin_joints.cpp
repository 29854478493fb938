#include "runtime/rig/skin_joints.h"

#include <algorithm>

namespace troupe {

Rig weighed(Rig rig, std::vector<bool> carries_vertices) {
  std::vector<bool> moves_vertices = carries_vertices;
  for (NodeIndex node = rig.nodes.size(); node-- > 0;) {
    auto& [name, parent, kind] = rig.nodes[node];
    const bool is_joint = kind == NodeKind::deforming;
    if (parent && moves_vertices[node]) moves_vertices[*parent] = true;
    // A rigid mesh is carried by the nearest joint above it.
    if (parent && carries_vertices[node] && !is_joint) carries_vertices[*parent] = true;
    if (is_joint && !carries_vertices[node]) kind = NodeKind::plain;
    if (kind == NodeKind::plain && !moves_vertices[node]) kind = NodeKind::idle;
  }
  return rig;
}

std::optional<Rig> skin_alone(Rig rig) {
  if (std::ranges::find(rig.nodes, NodeKind::deforming, &RigNode::kind) == rig.nodes.end())
    return std::nullopt;
  std::vector<bool> holds_joint(rig.nodes.size());
  for (NodeIndex node = rig.nodes.size(); node-- > 0;) {
    const auto& [name, parent, kind] = rig.nodes[node];
    if (kind == NodeKind::deforming) holds_joint[node] = true;
    if (parent && holds_joint[node]) holds_joint[*parent] = true;
  }
  std::vector<bool> is_within_joint(rig.nodes.size());
  for (NodeIndex node = 0; node < rig.nodes.size(); ++node) {
    auto& [name, parent, kind] = rig.nodes[node];
    is_within_joint[node] = kind == NodeKind::deforming || (parent && is_within_joint[*parent]);
    if (kind != NodeKind::mesh && (holds_joint[node] || is_within_joint[node])) continue;
    name.clear();
    kind = NodeKind::mesh;
  }
  return rig;
}

std::vector<NodeIndex> without_helpers(const Rig& rig, std::vector<NodeIndex> nodes) {
  std::vector<Vector3> joints;
  Eigen::AlignedBox3f bounds;
  for (NodeIndex node = 0; node < rig.nodes.size(); ++node) {
    if (rig.nodes[node].kind == NodeKind::deforming)
      bounds.extend(joints.emplace_back(rig.rest[node].position));
  }
  const float same_place = joints.empty() ? 0 : 1e-3F * bounds.diagonal().norm();
  std::erase_if(nodes, [&](NodeIndex node) {
    return rig.nodes[node].kind == NodeKind::plain && std::ranges::any_of(joints, [&](const Vector3& joint) {
             return (joint - rig.rest[node].position).squaredNorm() < same_place * same_place;
           });
  });
  return nodes;
}

}  // namespace troupe
