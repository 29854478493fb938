#pragma once

#include "runtime/body/skeleton.h"
#include "runtime/program/action.h"
#include "runtime/program/placement.h"

namespace troupe {

/// One of the two bodies of a touch.
struct Toucher {
  const Skeleton& skeleton;
  Placement place;
};

/// How far apart two bodies stand for a touch, in metres.
float touch_distance(TouchKind kind, const Skeleton& leader, const Skeleton& follower);

/// Where the hands meet, or the hand meets the shoulder, in the world. `hand` is the leader's.
Vector3 meeting_point(TouchKind kind, Side hand, const Toucher& leader, const Toucher& follower);

/// Whether this actor's hand takes part: all do but that of someone whose shoulder is touched.
inline bool reaches_out(const TouchAction& touch) { return touch.leads || touch.kind != TouchKind::shoulder; }

/// How a body bends to bring a point within easy reach.
struct Stoop {
  float crouch = 0;  ///< Metres.
  float bow = 0;     ///< Radians, of hips and spine together.
  float turn = 0;    ///< Radians to the left, which brings the reaching shoulder forward.
  bool reaches = true;
};

/// `point` is in the actor's own frame.
Stoop stoop_for(TouchKind kind, const Skeleton& skeleton, Side hand, const Vector3& point);

/// Sets the root and the spine.
void take_stoop(const Skeleton& skeleton, const Stoop& stoop, BodyPose& pose);

/// Which way a hand faces and points as it touches, in the actor's own frame.
struct HandAxes {
  Vector3 palm;
  Vector3 fingers;
};

/// The two palms of a touch lie in one plane, which tilts toward the smaller body.
HandAxes touch_axes(TouchKind kind, Side hand, const Skeleton& own, const Skeleton& other,
                    const Vector3& point);

}  // namespace troupe
