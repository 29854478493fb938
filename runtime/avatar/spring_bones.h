#pragma once

#include "runtime/avatar/rigged_body.h"
#include "runtime/mesh/body.h"

namespace troupe {

/// Swings an avatar's spring bones. It keeps no state: for each frame they start at rest a moment earlier,
/// and are carried along the path that the body has taken since.
class SpringBones {
 public:
  /// `springs` and the rig's rest pose are in the model's space. `node_joints` has the joint that each node
  /// follows.
  SpringBones(SpringRig springs, const Rig& rig, const BoneMap& bones, std::vector<Joint> node_joints);

  /// Notes which vertices of the model's surface with that number hang from springs.
  void attach(std::size_t surface, std::span<const NodeSkin> skins);

  std::size_t size() const { return links_.size(); }
  bool moves_vertices() const { return !attachments_.empty(); }

  /// Moves the vertices of `posed`, which is in the last pose of `path`. The poses are
  /// `SecondaryMotion::trail_rate` to a second.
  void swing(const Model& model, std::span<const JointFrames> path, PosedBody& posed) const;

 private:
  struct Link {
    SpringJoint spring;
    Vector3 head;
    std::optional<std::size_t> above;  ///< The link that it hangs from, which comes before it.
  };

  struct Attachment {
    std::size_t surface, vertex, link;
    float weight;
  };

  /// The motion of each link from its modelled place, at the end of the path.
  std::vector<JointFrame> simulate(const Model& model, std::span<const JointFrames> path) const;

  std::vector<Link> links_;
  std::vector<SpringCollider> colliders_;
  std::vector<Joint> node_joints_;
  std::vector<std::optional<std::size_t>> node_links_;
  std::vector<Attachment> attachments_;
};

}  // namespace troupe
