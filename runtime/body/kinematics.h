#pragma once

#include "runtime/body/rotation.h"
#include "runtime/body/skeleton.h"

namespace troupe {

/// Where a joint is in the world, and how it has turned from the neutral pose.
struct JointFrame {
  Vector3 position;
  Rotation rotation;
};

using JointFrames = PerJoint<JointFrame>;

/// The frame of `joint`, given that of its parent.
JointFrame child_frame(const Skeleton& skeleton, const BodyPose& pose, Joint joint, const JointFrame& parent);

/// The frame of one joint, computing only the chain that leads to it.
JointFrame frame_of(const Skeleton& skeleton, const BodyPose& pose, Joint joint);

/// Every joint's frame. The face's head rotation turns the skull further.
JointFrames frames_of(const Skeleton& skeleton, const Pose& pose);

/// The turn of the head within the skull's frame that the face's parameters give.
Rotation head_rotation(const FacePose& face);

/// The turn of an eyeball within the head.
Rotation eye_rotation(const FacePose& face, Side side);

/// Where a point of the neutral body goes when it moves with `joint`.
inline Vector3 carried_by(const Skeleton& skeleton, Joint joint, const JointFrame& frame,
                          const Vector3& point) {
  return frame.position + frame.rotation * (point - skeleton.centre[joint]);
}

}  // namespace troupe
