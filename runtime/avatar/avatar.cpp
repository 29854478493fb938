#include "runtime/avatar/avatar.h"

#include "runtime/avatar/face_fit.h"
#include "runtime/figure/face_limits.h"

namespace troupe {

void Avatar::articulate(const Pose& pose, ModelPose& posed) const {
  Pose shown = pose;
  for (const Fap fap : {Fap::yaw_l_eyeball, Fap::yaw_r_eyeball}) shown.face[fap] *= eye_gain.x();
  for (const Fap fap : {Fap::pitch_l_eyeball, Fap::pitch_r_eyeball}) shown.face[fap] *= eye_gain.y();
  JointFrames frames = frames_of(model.skeleton, shown);
  if (turns_jaw) {
    constexpr float radians_per_unit = radians(16) / 1024;
    frames[Joint::temporomandibular].rotation *=
        turn_about(Vector3::UnitX(), radians_per_unit * within_reach(pose.face)[Fap::open_jaw]);
  }
  posed.bones = bone_frames(frames);
  if (face) {
    face->solve(pose.face, posed.weights);
  } else {
    posed.weights.assign(model.shapes.size(), 0);
  }
}

}  // namespace troupe
