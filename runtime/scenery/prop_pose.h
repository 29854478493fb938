#pragma once

#include "runtime/body/kinematics.h"
#include "runtime/program/prop.h"

namespace troupe {

/// A prop at one moment.
struct PropPose {
  JointFrame frame{Vector3::Zero(), Rotation::Identity()};  ///< Of the middle of its base, in the world.
  float swing = 0;                                          ///< Radians about its hinge.
  bool is_seen = true;                                      ///< Not while its holder is away.

  bool operator==(const PropPose& other) const {
    return frame.position == other.frame.position && frame.rotation == other.frame.rotation &&
           swing == other.swing && is_seen == other.is_seen;
  }
};

inline Vector3 point_in(const JointFrame& frame, const Vector3& local) {
  return frame.position + frame.rotation * local;
}

/// Takes the part of a prop that swings, from the prop's own frame to the world.
inline JointFrame swung_frame(const Prop& prop, const PropPose& pose) {
  if (!prop.hinge) return pose.frame;
  const Rotation swing = turn_about(prop.hinge->axis, pose.swing);
  return {point_in(pose.frame, prop.hinge->point - swing * prop.hinge->point), pose.frame.rotation * swing};
}

/// A prop that nobody holds, and that is open by a share from 0 to 1.
inline PropPose resting_pose(const Prop& prop, const Vector3& position, float heading, float openness) {
  const Rotation turn = turn_about(Vector3::UnitY(), heading);
  return {{position + turn * Vector3(0, 0, -prop.pull * openness), turn},
          prop.hinge ? openness * prop.hinge->angle : 0};
}

inline PropPose resting_pose(const Prop& prop, const PropState& state) {
  return resting_pose(prop, state.position, state.heading, state.is_open ? 1 : 0);
}

}  // namespace troupe
