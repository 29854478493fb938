#include "runtime/rig/stance.h"

#include "runtime/base/curves.h"
#include "runtime/rig/bone_search.h"

namespace troupe {
namespace {

float angle_between(const Vector3& a, const Vector3& b) { return std::atan2(a.cross(b).norm(), a.dot(b)); }

/// Rigs are mostly built along their axes, and a body's own lean is no part of its space.
Vector3 snapped(const Vector3& direction, float within) {
  return angle_between(direction, nearest_axis(direction)) < within ? nearest_axis(direction) : direction;
}

Rotation upright_turn(const BoneMap& bones, const NodeFrames& frames) {
  const auto at = [&](Joint joint) { return bones[joint]->position_in(frames); };
  const Vector3 up = at(Joint::skullbase) - midpoint(bones, frames, Joint::l_ankle);
  const Vector3 left = at(Joint::l_hip) - at(Joint::r_hip);
  // Where the shoulders agree with the hips, it is the whole body that is turned.
  const bool is_square = angle_between(left, at(Joint::l_shoulder) - at(Joint::r_shoulder)) < radians(0.5F);
  return turn_between(snapped(up, radians(25)), snapped(left, radians(is_square ? 1 : 12)), Vector3::UnitY(),
                      Vector3::UnitX());
}

/// Reads the turns of limbs from where their joints lie.
class LimbReading {
 public:
  LimbReading(const BoneMap& bones, const NodeFrames& frames, RigStance& stance)
      : bones_(bones), frames_(frames), upright_(stance.upright), turns_(stance.turns) {}

  void read_leg(Side side) {
    read_hinge(on_side(side, Joint::l_hip), -1);
    // A foot at rest stands flat, however the leg slopes.
    const Joint ankle = on_side(side, Joint::l_ankle);
    const Joint toes = on_side(side, Joint::l_metatarsal);
    const Vector3 foot = bones_[toes] ? Vector3(at(toes) - at(ankle)) : Vector3::Zero();
    const float splay = foot.z() > 0.3F * foot.norm() ? std::atan2(foot.x(), foot.z()) : 0;
    for (Joint joint = ankle; joint <= toes; joint = next_joint(joint))
      turns_[joint] = turn_about(Vector3::UnitY(), splay);
  }

  void read_arm(Side side) {
    const Joint elbow = on_side(side, Joint::l_elbow);
    const Joint wrist = on_side(side, Joint::l_wrist);
    read_hinge(parent_of(elbow), 1);
    turns_[wrist] = turns_[elbow];
    read_palm(side);
    // The forearm is turned as far as the palm is.
    turns_[elbow] = turn_between(turns_[wrist] * -Vector3::UnitY(), at(wrist) - at(elbow)) * turns_[wrist];
    for (Joint joint = next_joint(wrist); is_within(joint, wrist); joint = next_joint(joint)) {
      turns_[joint] = turns_[parent_of(joint)];
      if (const std::optional<Vector3> bone = digit_bone(joint)) swing(joint, *bone);
    }
  }

 private:
  Vector3 at(Joint joint) const { return upright_ * bones_[joint]->position_in(frames_); }

  void swing(Joint joint, const Vector3& direction) {
    turns_[joint] = turn_between(turns_[joint] * neutral_direction(joint), direction) * turns_[joint];
  }

  /// `bend` is the sign of the flexion that bends the middle joint.
  void read_hinge(Joint top, float bend) {
    const Joint middle = next_joint(top);
    const Vector3 upper = at(middle) - at(top);
    const Vector3 lower = at(next_joint(middle)) - at(middle);
    swing(top, upper);
    if (angle_between(upper, lower) > radians(25)) {
      turns_[top] = turn_between(neutral_direction(top), -Vector3::UnitX(), upper, bend * upper.cross(lower));
    }
    turns_[middle] = turns_[top];
    swing(middle, lower);
  }

  void read_palm(Side side) {
    const Joint wrist = on_side(side, Joint::l_wrist);
    std::vector<Vector3> knuckles;
    Vector3 along = Vector3::Zero();
    for (const Joint finger : std::span(left_digits).subspan(1)) {
      if (!bones_[on_side(side, finger)]) continue;
      along += knuckles.emplace_back(at(on_side(side, finger)) - at(wrist));
    }
    if (knuckles.size() < 2) return;
    const Vector3 across = knuckles.front() - knuckles.back();
    if (across.cross(along).norm() > 0.02F * along.squaredNorm())
      turns_[wrist] = turn_between(-Vector3::UnitY(), Vector3::UnitZ(), along, across);
  }

  std::optional<Vector3> digit_bone(Joint joint) const {
    if (!bones_[joint] || name_of(joint).ends_with('0')) return std::nullopt;
    const Joint next = next_joint(joint);
    const bool goes_on = parent_of(next) == joint && bones_[next];
    if (!goes_on && !bones_[joint]->tip) return std::nullopt;
    const Vector3 bone =
        (goes_on ? at(next) : Vector3(upright_ * frames_[*bones_[joint]->tip].position)) - at(joint);
    return bone.norm() > 1e-3F * leg_length(bones_, frames_) ? std::optional(bone) : std::nullopt;
  }

  const BoneMap& bones_;
  const NodeFrames& frames_;
  const Rotation& upright_;
  PerJoint<Rotation>& turns_;
};

}  // namespace

bool looks_human(const BoneMap& bones, const NodeFrames& frames) {
  const auto at = [&](Joint joint) { return bones[joint]->position_in(frames); };
  const Vector3 hips = midpoint(bones, frames, Joint::l_hip);
  const Vector3 trunk = at(Joint::skullbase) - hips;
  const Vector3 left = (at(Joint::l_hip) - at(Joint::r_hip)).normalized();
  const Vector3 left_arm = at(Joint::l_wrist) - at(Joint::l_shoulder);
  const Vector3 right_arm = at(Joint::r_wrist) - at(Joint::r_shoulder);
  return angle_between(trunk, hips - midpoint(bones, frames, Joint::l_ankle)) < radians(35) &&
         angle_between(left, at(Joint::l_shoulder) - at(Joint::r_shoulder)) < radians(30) &&
         std::abs(left.dot(trunk.normalized())) < 0.3F && angle_between(left_arm, trunk) > radians(45) &&
         angle_between(left_arm, right_arm - 2 * right_arm.dot(left) * left) < radians(45);
}

RigStance stance_of(const Rig& rig, const BoneMap& bones, const NodeFrames& frames) {
  RigStance stance{upright_turn(bones, frames)};
  stance.turns.fill(Rotation::Identity());
  const Vector3 arm =
      bones[Joint::l_wrist]->position_in(frames) - bones[Joint::l_shoulder]->position_in(frames);
  stance.is_neutral =
      is_hanim(rig, bones) && angle_between(stance.upright * arm, -Vector3::UnitY()) < radians(10);
  if (stance.is_neutral) return stance;
  LimbReading reading(bones, frames, stance);
  for (const Side side : both_sides) {
    reading.read_leg(side);
    reading.read_arm(side);
  }
  return stance;
}

Vector3 neutral_direction(Joint joint) {
  const std::string_view name = name_of(joint);
  const float forward = name.ends_with("hip")                 ? 0.01F
                        : name.ends_with("knee")              ? -0.04F
                        : name.substr(2).starts_with("thumb") ? 1
                                                              : 0;
  return Vector3(0, -1, forward).normalized();
}

Vector3 nearest_axis(const Vector3& direction) {
  Eigen::Index axis = 0;
  direction.cwiseAbs().maxCoeff(&axis);
  return std::copysign(1.0F, direction[axis]) * Vector3::Unit(axis);
}

float leg_length(const BoneMap& bones, const NodeFrames& frames) {
  const Vector3 knee = bones[Joint::l_knee]->position_in(frames);
  return (bones[Joint::l_hip]->position_in(frames) - knee).norm() +
         (bones[Joint::l_ankle]->position_in(frames) - knee).norm();
}

}  // namespace troupe
