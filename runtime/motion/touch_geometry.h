#pragma once

#include "runtime/motion/reaching.h"

namespace troupe {

/// One of the two bodies of a touch.
struct Toucher {
  const Skeleton& skeleton;
  Placement place;
  Seating seating;
};

/// How far apart two bodies stand for a touch, in metres.
float touch_distance(TouchKind kind, const Skeleton& leader, const Skeleton& follower);

/// Where the hands meet, or the hand meets the shoulder, in the world. `hand` is the leader's.
Vector3 meeting_point(TouchKind kind, Side hand, const Toucher& leader, const Toucher& follower);

/// The same where either is seated. `share` is how far the point is from the leader toward the follower.
Vector3 seated_meeting_point(TouchKind kind, const Toucher& leader, const Toucher& follower, float share);

/// Whether this actor's hand takes part: all do but that of someone whose shoulder is touched.
inline bool reaches_out(const TouchAction& touch) { return touch.leads || touch.kind != TouchKind::shoulder; }

/// `point` is in the actor's own frame.
Stoop stoop_for(TouchKind kind, const Skeleton& skeleton, const Seating& seating, Side hand,
                const Vector3& point);

/// Which way a hand faces and points as it touches, in the actor's own frame.
struct HandAxes {
  Vector3 palm;
  Vector3 fingers;
};

/// The two palms of a touch lie in one plane, which tilts toward the smaller body.
HandAxes touch_axes(TouchKind kind, Side hand, const Skeleton& own, const Skeleton& other,
                    const Vector3& point);

/// Whether one who lies on a bed need not sit up for a part in a touch.
inline bool stays_lying(const TouchAction& touch, const Seating& seating) {
  return touch.kind == TouchKind::shoulder && !touch.leads && seating.berth && seating.recline == 1;
}

}  // namespace troupe
