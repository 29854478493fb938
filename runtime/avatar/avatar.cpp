#include "runtime/avatar/avatar.h"

#include "runtime/avatar/avatar_face.h"
#include "runtime/avatar/spring_bones.h"

namespace troupe {

void Avatar::articulate(const Pose& pose, ModelPose& posed) const {
  face->weigh_shapes(pose.face, posed.weights);
  JointFrames frames = frames_of(model.skeleton, {pose.body, face->with_own_eye_turns(pose.face)});
  frames[Joint::temporomandibular].rotation *=
      turn_about(Vector3::UnitX(), face->jaw_turn(pose.face, posed.weights));
  posed.bones = bone_frames(frames);
}

void Avatar::pose(const Pose& pose, PosedBody& posed, const SecondaryMotion& secondary) const {
  Body::pose(pose, posed);
  if (!springs || secondary.trail.empty()) return;
  std::vector<JointFrames> path;
  path.reserve(secondary.trail.size() + 1);
  for (const Pose& earlier : secondary.trail) path.push_back(frames_of(model.skeleton, earlier));
  path.push_back(frames_of(model.skeleton, pose));
  springs->swing(model, path, posed);
}

}  // namespace troupe
