#pragma once

#include "runtime/body/hand_shape.h"
#include "runtime/body/kinematics.h"
#include "runtime/motion/ground_track.h"

/// Bringing a hand to something. Points and poses are in the actor's own frame.
namespace troupe {

/// How a body bends to bring a point within easy reach.
struct Stoop {
  float crouch = 0;  ///< Metres.
  float bow = 0;     ///< Radians, of hips and spine together.
  float turn = 0;    ///< Radians to the left, which brings the reaching shoulder forward.
  float lean = 0;    ///< Radians to the left.
  bool reaches = true;
};

/// How ready a body is to get down.
struct Stooping {
  float lowest = -0.85F;        ///< Arm's lengths from the shoulder, below which the knees bend.
  float deepest_crouch = 0.3F;  ///< A share of the leg's length.
  float deepest_bow = radians(60);
};

/// By how many metres a height is too low for an upright body.
float height_lacking(const Skeleton& skeleton, const Stooping& manner, float height);

Stoop stoop_for(const Skeleton& skeleton, const Seating& seating, const Stooping& manner, Side hand,
                const Vector3& point);

/// Sets the root and the spine.
void take_stoop(const Skeleton& skeleton, const Stoop& stoop, BodyPose& pose);

/// The trunk as it is in that stoop, and on that seat.
BodyPose stooped_pose(const Skeleton& skeleton, const Seating& seating, const Stoop& stoop);

struct HandGoal {
  Vector3 palm = Vector3::Zero();
  Rotation frame =
      Rotation::Identity();  ///< Unturned, the fingers point along +Z and the thumb's side is up.
  HandShape shape;
  float elbow = 0;  ///< Degrees of lift.
};

/// A roll about the fingers that turns the palm up.
Rotation supinated(Side side, float angle);

/// Where a posed hand is, as a goal would give it.
JointFrame hand_frame(const Skeleton& skeleton, const BodyPose& pose, Side side);

void put_hand(const Skeleton& skeleton, Side side, const HandGoal& goal, BodyPose& pose);

/// Takes a hand a share of the way from where it is to a goal, in an arc that comes down on it.
void reach_toward(const Skeleton& skeleton, Side side, const HandGoal& goal, float share, BodyPose& pose);

}  // namespace troupe
