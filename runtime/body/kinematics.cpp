#include "runtime/body/kinematics.h"

namespace troupe {
namespace {

JointFrame root_frame(const Skeleton& skeleton, const BodyPose& pose) {
  const Vector3 travel(pose[Bap::root_lateral], pose[Bap::root_vertical], pose[Bap::root_frontal]);
  return {skeleton.centre[Joint::root] + travel, rotation_of(Joint::root, pose)};
}

Rotation yaw_then_pitch(float yaw, float pitch) {
  return turn_about(Vector3::UnitY(), yaw * radians_per_fap_unit) *
         turn_about(Vector3::UnitX(), pitch * radians_per_fap_unit);
}

}  // namespace

JointFrame child_frame(const Skeleton& skeleton, const BodyPose& pose, Joint joint,
                       const JointFrame& parent) {
  return {carried_by(skeleton, parent_of(joint), parent, skeleton.centre[joint]),
          parent.rotation * rotation_of(joint, pose)};
}

JointFrame frame_of(const Skeleton& skeleton, const BodyPose& pose, Joint joint) {
  if (joint == Joint::root) return root_frame(skeleton, pose);
  return child_frame(skeleton, pose, joint, frame_of(skeleton, pose, parent_of(joint)));
}

JointFrames frames_of(const Skeleton& skeleton, const Pose& pose) {
  JointFrames frames;
  frames[Joint::root] = root_frame(skeleton, pose.body);
  for (const Joint joint : std::span(all_joints).subspan(1)) {
    frames[joint] = child_frame(skeleton, pose.body, joint, frames[parent_of(joint)]);
    if (joint == Joint::skullbase) frames[joint].rotation *= head_rotation(pose.face);
  }
  for (const Side side : both_sides) {
    frames[on_side(side, Joint::l_eyeball_joint)].rotation *= eye_rotation(pose.face, side);
  }
  return frames;
}

Rotation head_rotation(const FacePose& face) {
  return yaw_then_pitch(face[Fap::head_yaw], face[Fap::head_pitch]) *
         turn_about(Vector3::UnitZ(), face[Fap::head_roll] * radians_per_fap_unit);
}

Rotation eye_rotation(const FacePose& face, Side side) {
  return side == Side::left ? yaw_then_pitch(face[Fap::yaw_l_eyeball], face[Fap::pitch_l_eyeball])
                            : yaw_then_pitch(face[Fap::yaw_r_eyeball], face[Fap::pitch_r_eyeball]);
}

}  // namespace troupe
