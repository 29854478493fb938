#pragma once

#include "runtime/body/kinematics.h"

namespace troupe {

/// The trunk, neck, head and thighs of a posed body, as something to keep hands out of.
class BodyVolume {
 public:
  BodyVolume(const Skeleton& skeleton, const BodyPose& pose);

  /// The move that takes a ball at `point` out of them; zero where it is clear.
  Vector3 way_out(const Vector3& point, float radius) const;

  /// The part of a hand that is deepest inside, and the move that takes it out.
  struct Intrusion {
    Vector3 point;
    Vector3 way_out;
  };

  Intrusion deepest_of_hand(Side side, const JointFrame& wrist, const BodyPose& pose) const;

 private:
  struct Capsule {
    Vector3 from;
    Vector3 to;
    float radius;

    Vector3 way_out(const Vector3& point, float ball_radius) const;
  };

  Vector3 out_of_trunk(const Vector3& point, float radius) const;
  Vector3 out_of_head(const Vector3& point, float radius) const;

  const Skeleton& skeleton_;
  EnumArray<TrunkLevel, JointFrame, 4> trunk_;
  JointFrame head_;
  std::array<Capsule, 3> neck_and_thighs_;
};

/// Turns a shoulder and an elbow as little as takes the hand out of the body. A clear hand is not moved.
void keep_hand_clear(const Skeleton& skeleton, const BodyVolume& body, Side side, BodyPose& pose);

/// The joint with which the trunk's surface moves at that level.
Joint carrier_of(TrunkLevel level);

}  // namespace troupe
