#include "runtime/avatar/adoption.h"

#include "runtime/avatar/face_roles.h"
#include "runtime/avatar/joint_placing.h"
#include "runtime/avatar/measuring.h"
#include "runtime/avatar/report.h"
#include "runtime/avatar/reskinning.h"

namespace troupe {
namespace {

float height_at_rest(const RiggedBody& body, const Rotation& upright) {
  Eigen::AlignedBox3f bounds;
  for (const RiggedSurface& rigged : body.surfaces) {
    for (const Vertex& vertex : rigged.surface.mesh.vertices) bounds.extend(upright * vertex.position);
  }
  return bounds.sizes().y();
}

void stand_up(Surface& surface, const Rotation& upright, float scale) {
  const auto turn = [&](auto& point) {
    point.position = scale * (upright * point.position);
    point.normal = upright * point.normal;
  };
  std::ranges::for_each(surface.mesh.vertices, turn);
  for (Morph& morph : surface.morphs) std::ranges::for_each(morph.shifts, turn);
}

bool opens_mouth(const FaceShape& shape) {
  const FaceRole& role = *role_named(shape.name);
  return role.viseme >= Viseme::aa || role.face[Fap::open_jaw] > 0;
}

}  // namespace

Result<Avatar> adopt(RiggedBody body, const Rig& rig, const BoneMap& bones,
                     const ReferenceFaces& references) {
  if (body.surfaces.empty()) return Error{"it has a skeleton but nothing to draw"};
  const RigStance stance = stance_of(rig, bones, rig.rest);
  const float own_height = height_at_rest(body, stance.upright);
  const float leg = leg_length(bones, rig.rest);
  if (!(own_height > leg / 2 && own_height < 50 * leg))
    return Error{
        "its mesh and its skeleton are of quite different sizes; apply their scales, and export it again"};
  const float scale = own_height < 0.5F || own_height > 2.5F ? 1.7F / own_height : 1;
  NodeFrames rest = rig.rest;
  for (JointFrame& frame : rest)
    frame = {scale * (stance.upright * frame.position), stance.upright * frame.rotation};
  BoneMap scaled_bones = bones;
  for (std::optional<Bone>& bone : scaled_bones) {
    if (bone) bone->offset *= scale;
  }

  Avatar avatar;
  avatar.model.pictures = std::move(body.pictures);
  avatar.model.shapes = body.shapes;
  avatar.eye_gain = body.eye_gain;
  Model& model = avatar.model;
  model.skeleton.centre = neutral_centres(scaled_bones, rest, stance);
  const Vector3 root = model.skeleton.centre[Joint::root];
  model.modelled = rest_frames(model.skeleton, stance, root);
  const Reskinning reskinning(rig, bones, model.modelled);
  for (RiggedSurface& rigged : body.surfaces) {
    stand_up(rigged.surface, stance.upright, scale);
    reskinning.apply(rigged);
    model.surfaces.push_back(std::move(rigged.surface));
  }
  measure(model, bones);
  model.modelled = rest_frames(model.skeleton, stance, root);
  if (!(height_of(model.skeleton) > 0.2F && height_of(model.skeleton) < 5))
    return Error{"its bones do not make a standing person; check which is which with a .bones file"};

  avatar.face =
      std::make_shared<FaceFit>(model.shapes, references, bones[Joint::l_eyeball_joint].has_value());
  const bool has_mouth_shapes = std::ranges::any_of(model.shapes, opens_mouth);
  avatar.turns_jaw = !has_mouth_shapes && bones[Joint::temporomandibular];
  avatar.can_speak = has_mouth_shapes || avatar.turns_jaw;
  avatar.report = report_on({avatar, body, rig, bones, own_height, scale != 1});
  return avatar;
}

}  // namespace troupe
