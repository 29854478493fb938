#include "runtime/avatar/avatar.h"

#include "runtime/avatar/face_fit.h"
#include "runtime/figure/face_limits.h"

namespace troupe {

BoneFrames bone_frames(const Avatar& avatar, const Pose& pose) {
  Pose shown = pose;
  for (const Fap fap : {Fap::yaw_l_eyeball, Fap::yaw_r_eyeball}) shown.face[fap] *= avatar.eye_gain.x();
  for (const Fap fap : {Fap::pitch_l_eyeball, Fap::pitch_r_eyeball}) shown.face[fap] *= avatar.eye_gain.y();
  JointFrames frames = frames_of(avatar.model.skeleton, shown);
  if (avatar.turns_jaw) {
    constexpr float radians_per_unit = radians(16) / 1024;
    frames[Joint::temporomandibular].rotation *=
        turn_about(Vector3::UnitX(), radians_per_unit * within_reach(pose.face)[Fap::open_jaw]);
  }
  return bone_frames(frames);
}

void shape_weights(const Avatar& avatar, const FacePose& face, std::vector<float>& weights) {
  if (avatar.face) {
    avatar.face->solve(face, weights);
  } else {
    weights.assign(avatar.model.shapes.size(), 0);
  }
}

void pose_surfaces(const Avatar& avatar, const Pose& pose, PosedSurfaces& posed) {
  const BoneMotions motions = motions_between(avatar.model.modelled, bone_frames(avatar, pose));
  std::vector<float> weights;
  shape_weights(avatar, pose.face, weights);
  posed.resize(avatar.model.surfaces.size());
  Mesh shaped;
  for (std::size_t i = 0; i < posed.size(); ++i) {
    const Surface& surface = avatar.model.surfaces[i];
    shaped.vertices.clear();
    for (const Morph& morph : surface.morphs) {
      const float weight = weights[morph.shape.index];
      if (weight == 0) continue;
      if (shaped.vertices.empty()) shaped.vertices = surface.mesh.vertices;
      for (const VertexShift& shift : morph.shifts) {
        shaped.vertices[shift.vertex].position += weight * shift.position;
        shaped.vertices[shift.vertex].normal += weight * shift.normal;
      }
    }
    carry(shaped.vertices.empty() ? surface.mesh : shaped, motions, posed[i]);
  }
}

}  // namespace troupe
