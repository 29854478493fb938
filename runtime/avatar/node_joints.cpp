#include "runtime/avatar/node_joints.h"

#include "runtime/rig/bone_names.h"

namespace troupe {
namespace {

/// How thick the parts of a body are taken to be, in lengths of its trunk.
struct PartRadii {
  float trunk = 0.25F;
  float head = 0.2F;
  float limb = 0.07F;
  float limb_axis = 0.04F;  ///< Within which a node lies along a limb.
};

constexpr PartRadii part_radii;

struct BodyPart {
  Joint joint;
  Vector3 from, to;
  float radius;

  float along(const Vector3& point) const {
    return (point - from).dot(to - from) / std::max((to - from).squaredNorm(), 1e-30F);
  }
  float from_axis(const Vector3& point) const {
    return (point - from - std::clamp(along(point), 0.0F, 1.0F) * (to - from)).norm();
  }
};

class BodyParts {
 public:
  BodyParts(const Rig& rig, const BoneMap& bones) {
    const auto at = [&](Joint joint) { return bones[joint]->position_in(rig.rest); };
    const Vector3 hips = midpoint(bones, rig.rest, Joint::l_hip);
    const Vector3 trunk = midpoint(bones, rig.rest, Joint::l_shoulder) - hips;
    size_ = trunk.norm();
    BodyPart lower{Joint::root, hips, hips, part_radii.trunk};
    for (Joint joint = Joint::vl5; joint <= Joint::skullbase; joint = next_joint(joint)) {
      if (!bones[joint]) continue;
      // The chest's flesh ends below the neck.
      lower.to = at(joint) - (lower.joint < Joint::vc7 && joint >= Joint::vc7 ? part_radii.trunk : 0) * trunk;
      others_.push_back(lower);
      lower = {joint, at(joint), at(joint), joint < Joint::vc7 ? part_radii.trunk : part_radii.limb};
    }
    others_.push_back(
        {Joint::skullbase, lower.from, lower.from + 2 * part_radii.head * trunk, part_radii.head});
    for (const Side side : both_sides) {
      for (const Joint left : {Joint::l_shoulder, Joint::l_elbow, Joint::l_hip, Joint::l_knee}) {
        const Joint joint = on_side(side, left);
        limbs_.push_back({joint, at(joint), at(next_joint(joint)), part_radii.limb});
      }
      for (const Joint end : {on_side(side, Joint::l_wrist), on_side(side, Joint::l_ankle)})
        others_.push_back({end, at(end), at(end) + (at(end) - at(parent_of(end))) / 3, part_radii.limb});
    }
  }

  /// A helper at the very joint may be meant for either side of it, unless it is named for a twist.
  std::optional<Joint> limb_along(const Vector3& point, bool twists) const {
    for (const BodyPart& limb : limbs_) {
      if (limb.from_axis(point) < part_radii.limb_axis * size_ &&
          limb.along(point) > (twists ? -0.05F : 0.05F) && limb.along(point) < 0.95F)
        return limb.joint;
    }
    return std::nullopt;
  }

  std::optional<Joint> limb_between(const Vector3& from, const Vector3& to) const {
    for (const BodyPart& limb : limbs_) {
      if (std::max((limb.from - from).norm(), (limb.to - to).norm()) < part_radii.limb * size_)
        return limb.joint;
    }
    return std::nullopt;
  }

  Joint nearest(const Vector3& point) const {
    const auto gap = [&](const BodyPart& part) { return part.from_axis(point) - part.radius * size_; };
    return std::ranges::min({std::ranges::min(limbs_, {}, gap), std::ranges::min(others_, {}, gap)}, {}, gap)
        .joint;
  }

 private:
  std::vector<BodyPart> limbs_, others_;
  float size_;
};

/// Whether a node that follows `joint` is already part of the limb that `limb` belongs to.
bool is_of_limb(Joint joint, Joint limb) {
  const bool is_top =
      limb == Joint::l_hip || limb == Joint::r_hip || limb == Joint::l_shoulder || limb == Joint::r_shoulder;
  return is_within(joint, is_top ? limb : parent_of(limb));
}

}  // namespace

std::vector<Joint> joints_of_nodes(const Rig& rig, const BoneMap& bones, const NodeAims& aims) {
  std::vector<std::optional<Joint>> followed(rig.nodes.size());
  std::vector<std::optional<Joint>> lent(rig.nodes.size());
  for (const Joint joint : all_joints) {
    if (bones[joint]) (bones[joint]->is_borrowed() ? lent : followed)[bones[joint]->node] = joint;
  }
  const BodyParts parts(rig, bones);
  const NodeIndex root = bones[Joint::root]->node;
  // Where even the forearms hang from the hips, to hang from them tells nothing.
  const bool is_flat = rig.nodes[bones[Joint::l_elbow]->node].parent == root;
  for (NodeIndex node = 0; node < rig.nodes.size(); ++node) {
    const auto& [name, parent, kind] = rig.nodes[node];
    std::optional<Joint>& joint = followed[node];
    if (!joint && aims.contains(node))
      joint = parts.limb_between(rig.rest[node].position, rig.rest[aims.at(node)].position);
    if (joint) continue;
    if (parent) joint = lent[*parent] && kind != NodeKind::mesh ? lent[*parent] : followed[*parent];
    if (kind != NodeKind::deforming || rig.is_under(root, node)) continue;
    if (is_flat && parent == root) joint.reset();
    const Vector3& place = rig.rest[node].position;
    const std::optional<Joint> limb =
        parts.limb_along(place, parts_of(name).words.find("twist") != std::string::npos);
    const bool hangs_from_bone = !joint || plays_a_joint(bones, *parent);
    if (limb && hangs_from_bone && !(joint && is_of_limb(*joint, *limb))) joint = limb;
    if (!joint) joint = parts.nearest(place);
  }
  std::vector<Joint> joints;
  joints.reserve(followed.size());
  for (const std::optional<Joint>& joint : followed) joints.push_back(joint.value_or(Joint::root));
  return joints;
}

}  // namespace troupe
