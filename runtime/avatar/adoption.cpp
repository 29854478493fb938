#include "runtime/avatar/adoption.h"

#include <fmt/core.h>

#include "runtime/avatar/avatar_face.h"
#include "runtime/avatar/joint_placing.h"
#include "runtime/avatar/measuring.h"
#include "runtime/avatar/node_joints.h"
#include "runtime/avatar/report.h"
#include "runtime/avatar/reskinning.h"
#include "runtime/avatar/spring_bones.h"
#include "runtime/rig/skin_joints.h"
#include "runtime/rig/standing.h"

namespace troupe {
namespace {

std::vector<bool> nodes_with_vertices(const RiggedBody& body, const Rig& rig) {
  std::vector<bool> carries(rig.nodes.size());
  for (const RiggedSurface& rigged : body.surfaces) {
    for (const NodeSkin& skin : rigged.skins) {
      for (const auto& [node, weight] : skin) carries[node] = carries[node] || weight > 0;
    }
  }
  return carries;
}

Eigen::AlignedBox3f bounds_at_rest(const RiggedBody& body, const Rotation& upright) {
  Eigen::AlignedBox3f bounds;
  for (const RiggedSurface& rigged : body.surfaces) {
    for (const Vertex& vertex : rigged.surface.mesh.vertices) bounds.extend(upright * vertex.position);
  }
  return bounds;
}

/// `bounds` are those of the upright mesh.
Result<> check_flesh(const RiggedBody& body, const Rig& rig, const BoneMap& bones,
                     std::span<const Joint> node_joints, const Rotation& upright,
                     const Eigen::AlignedBox3f& bounds) {
  const float leg = leg_length(bones, rig.rest);
  if (!(bounds.sizes().y() > leg / 2 && bounds.sizes().y() < 50 * leg))
    return Error{
        "its mesh and its skeleton are of quite different sizes; apply their scales, and export it again"};
  const std::vector<bool> carries = nodes_with_vertices(body, rig);
  bool follows_bones = false;
  for (NodeIndex node = 0; node < carries.size(); ++node)
    follows_bones |= carries[node] && node_joints[node] != Joint::root;
  if (!follows_bones)
    return Error{"its mesh is not attached to its bones; skin it to them, and export it again"};
  for (const Joint joint : {Joint::skullbase, Joint::l_hip, Joint::r_hip}) {
    if (bounds.exteriorDistance(upright * bones[joint]->position_in(rig.rest)) < leg / 2) continue;
    return Error{
        fmt::format("{} lies far outside its mesh; apply the transforms of both, and export it again",
                    describe_bone(rig, bones, joint))};
  }
  return {};
}

/// A height that suits no known unit is made 1.7 m.
float metres_per_unit(float height) {
  if (height >= 0.5F && height <= 2.5F) return 1;
  constexpr float inch = 0.0254F;
  for (const float unit : {0.01F, 0.001F, 0.1F, 10.0F, 100.0F, inch}) {
    if (unit * height > 1 && unit * height < 2.2F) return unit;
  }
  return 1.7F / height;
}

/// From the file's space to the model's, which is upright and in metres.
struct StandingUp {
  Rotation upright;
  float scale;

  Vector3 operator()(const Vector3& point) const { return scale * (upright * point); }

  void apply(Surface& surface) const {
    const auto turn = [&](auto& point) {
      point.position = (*this)(point.position);
      point.normal = upright * point.normal;
    };
    std::ranges::for_each(surface.mesh.vertices, turn);
    for (Morph& morph : surface.morphs) std::ranges::for_each(morph.shifts, turn);
  }

  void apply(Rig& rig, BoneMap& bones) const {
    for (JointFrame& frame : rig.rest) frame = {(*this)(frame.position), upright * frame.rotation};
    for (std::optional<Bone>& bone : bones) {
      if (bone) bone->offset *= scale;
    }
  }

  void apply(SpringRig& springs) const {
    for (SpringCollider& each : springs.colliders)
      each = {each.node, (*this)(each.from), (*this)(each.to), scale * each.radius};
    for (SpringJoint& joint : springs.joints) {
      joint.tail = (*this)(joint.tail);
      joint.gravity = (*this)(joint.gravity);
      joint.stiffness *= scale;
      joint.radius *= scale;
    }
  }
};

bool has_feet_backward(const Skeleton& skeleton) {
  const float ankle = skeleton.centre[Joint::l_ankle].z();
  return ankle - skeleton.outline.heel > 1.6F * (skeleton.outline.toe - ankle);
}

}  // namespace

Rig rig_carrying(const RiggedBody& body, const Rig& rig) {
  return body.surfaces.empty() ? rig : weighed(rig, nodes_with_vertices(body, rig));
}

Result<Avatar> adopt(RiggedBody body, const Rig& rig, BoneMap bones, const ReferenceFaces& references) {
  if (body.surfaces.empty()) return Error{"it has a skeleton but nothing to draw"};
  Avatar avatar;
  if (has_toes_backward(rig, bones)) {
    bones = with_sides_exchanged(bones);
    avatar.doubts.emplace_back(
        "its left bones are on its right, as when it has been mirrored, so the sides are exchanged");
  }
  const RigStance stance = stance_of(rig, bones, rig.rest);
  const std::vector<Joint> node_joints = joints_of_nodes(rig, bones, body.aims);
  const Eigen::AlignedBox3f bounds = bounds_at_rest(body, stance.upright);
  if (Result<> sound = check_flesh(body, rig, bones, node_joints, stance.upright, bounds); !sound)
    return sound.error();
  const StandingUp stand_up{stance.upright, metres_per_unit(bounds.sizes().y())};
  Rig standing = rig;
  stand_up.apply(standing, bones);
  stand_up.apply(body.springs);

  Model& model = avatar.model;
  model.pictures = std::move(body.pictures);
  model.shapes = body.shapes;
  model.skeleton.centre = neutral_centres(bones, standing.rest, stance);
  const Vector3 root = model.skeleton.centre[Joint::root];
  model.modelled = rest_frames(model.skeleton, stance, root);
  const Reskinning reskinning(node_joints, model.modelled);
  SpringBones springs(std::move(body.springs), standing, bones, node_joints);
  for (RiggedSurface& rigged : body.surfaces) {
    stand_up.apply(rigged.surface);
    reskinning.apply(rigged);
    springs.attach(model.surfaces.size(), rigged.skins);
    model.surfaces.push_back(std::move(rigged.surface));
  }
  measure(model, bones);
  model.modelled = rest_frames(model.skeleton, stance, root);
  if (!(height_of(model.skeleton) > 0.2F && height_of(model.skeleton) < 5))
    return Error{"its bones do not make a standing person; check which is which with a .bones file"};
  if (bones[Joint::l_hip]->evidence > Evidence::vrm_table && has_feet_backward(model.skeleton)) {
    avatar.doubts.emplace_back(
        "its heels are longer than its toes, so it may be facing backward; give leftUpperLeg and the other "
        "limbs "
        "in a .bones file");
  }

  if (springs.moves_vertices()) avatar.springs = std::make_shared<SpringBones>(std::move(springs));
  avatar.face = std::make_shared<AvatarFace>(model, std::move(body.face_rules), bones, references);
  avatar.can_speak = avatar.face->can_speak();
  avatar.report = report_on({avatar, body, rig, bones, bounds.sizes().y(), stand_up.scale != 1});
  return avatar;
}

}  // namespace troupe
