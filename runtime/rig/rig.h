#pragma once

#include <string>
#include <vector>

#include "runtime/body/kinematics.h"

namespace troupe {

using NodeIndex = std::size_t;

/// In the order in which nodes of one name are preferred as bones.
enum class NodeKind : std::uint8_t {
  deforming,  ///< A joint of a skin.
  plain,
  idle,  ///< Of an avatar: neither it nor any node below it carries a vertex.
  mesh,
  tip
};

struct RigNode {
  std::string name;
  std::optional<NodeIndex> parent;  ///< Comes before it.
  NodeKind kind = NodeKind::plain;
};

/// Each node's place and turn in the file's own space and units.
using NodeFrames = std::vector<JointFrame>;

/// A skeleton as another program made it.
struct Rig {
  static constexpr std::size_t most_nodes = 10'000;

  std::vector<RigNode> nodes;
  NodeFrames rest;

  /// Whether `node` is `ancestor` or hangs from it.
  bool is_under(NodeIndex node, NodeIndex ancestor) const;
  std::optional<NodeIndex> common_ancestor(NodeIndex a, NodeIndex b) const;

  /// The nodes between the two, from the top down, without either.
  std::vector<NodeIndex> between(NodeIndex ancestor, NodeIndex node) const;

  /// Without those that only hold a mesh.
  std::vector<NodeIndex> children_of(NodeIndex node) const;

  float distance(NodeIndex a, NodeIndex b) const { return (rest[a].position - rest[b].position).norm(); }
};

/// How a bone was found.
enum class Evidence : std::uint8_t { bones_file, vrm_table, name, structure };

struct Bone {
  NodeIndex node = 0;
  Evidence evidence = Evidence::name;
  Vector3 offset = Vector3::Zero();  ///< From the node, in its frame: for a joint that the rig lacks.
  std::optional<NodeIndex> tip;      ///< Where the last bone of a digit ends.

  bool is_borrowed() const { return !offset.isZero(0); }
  Vector3 position_in(const NodeFrames& frames) const {
    return frames[node].position + frames[node].rotation * offset;
  }
};

/// The node that plays each H-Anim joint.
using BoneMap = PerJoint<std::optional<Bone>>;

bool plays_a_joint(const BoneMap& bones, NodeIndex node);

/// Halfway between a joint and its twin, which must both be mapped.
Vector3 midpoint(const BoneMap& bones, const NodeFrames& frames, Joint left_joint);

/// The joint after this one in a limb, a digit or the spine.
constexpr Joint next_joint(Joint joint, std::size_t steps = 1) {
  return static_cast<Joint>(index_of(joint) + steps);
}

/// The first joint that a rig has in each left digit: the thumb's base and the fingers' knuckles.
inline constexpr std::array left_digits = {Joint::l_thumb1, Joint::l_index1, Joint::l_middle1, Joint::l_ring1,
                                           Joint::l_pinky1};

}  // namespace troupe
