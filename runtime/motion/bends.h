#pragma once

#include "runtime/body/pose.h"

namespace troupe {

/// In radians: forward, to the actor's left, and toward its left shoulder.
struct Turn {
  float bow = 0;
  float turn = 0;
  float lean = 0;
};

/// Each adds a turn to the pose, shared among the joints of that part.
void bend_root(const Turn& turn, BodyPose& pose);
void bend_spine(const Turn& turn, BodyPose& pose);
void bend_neck(const Turn& turn, BodyPose& pose);

/// Adds to a parameter on either side, in the sense that it has on the left.
inline void add_mirrored(Side side, Bap left_bap, float angle, BodyPose& pose) {
  pose[on_side(side, left_bap)] += mirror_sign(side, left_bap) * angle;
}

/// Adds radians at one collarbone.
void move_shoulder(Side side, float raise, float forward, BodyPose& pose);

/// Sets the forearm's twist, thumb inward, shared between the elbow and the wrist within their limits.
void twist_forearm(Side side, float angle, BodyPose& pose);

}  // namespace troupe
