#include "runtime/body/joint_limits.h"

#include "runtime/base/curves.h"

namespace troupe {
namespace {

struct LeftLimit {
  Bap bap;
  float lowest;  ///< Degrees.
  float highest;
};

constexpr LeftLimit left_limits[] = {
    {Bap::l_hip_flexion, -40, 130},
    {Bap::l_hip_abduct, -30, 50},
    {Bap::l_hip_twisting, -60, 50},
    {Bap::l_knee_flexion, -150, 0},
    {Bap::l_knee_twisting, -30, 30},
    {Bap::l_ankle_flexion, -55, 40},
    {Bap::l_ankle_twisting, -35, 35},
    {Bap::l_subtalar_flexion, -30, 30},
    {Bap::l_metatarsal_flexion, -30, 70},
    {Bap::l_sternoclavicular_abduct, -10, 35},
    {Bap::l_sternoclavicular_rotate, -25, 25},
    {Bap::l_elbow_flexion, 0, 148},
    {Bap::l_elbow_twisting, -62, 58},
    {Bap::l_wrist_twisting, -38, 35},
    {Bap::l_wrist_flexion, -70, 72},
    {Bap::l_wrist_pivot, -38, 25},
};

struct ShoulderLimits {
  float swing = radians(118);  ///< From the middle of the arm's range: forward, outward and a little down.
  float twist = radians(115);
};

AngleRange default_limits(Joint joint) {
  if (joint == Joint::root || joint == Joint::l_shoulder || joint == Joint::r_shoulder) return {-1e9F, 1e9F};
  const bool digit =
      is_within(parent_of(joint), Joint::l_wrist) || is_within(parent_of(joint), Joint::r_wrist);
  const float widest = radians(digit ? 110.0F : joint == Joint::skullbase ? 45.0F : 25.0F);
  return {-widest, widest};
}

Vector3 middle_of_swing(Side side) { return Vector3(0.7F * outward(side), -0.25F, 0.6F).normalized(); }

/// A shoulder's rotation as a swing of the arm from the middle of its range, and a twist about the arm.
struct SwingAndTwist {
  Vector3 middle;
  Vector3 swing_axis;
  float swing;
  float twist;

  SwingAndTwist(Side side, const Rotation& rotation) : middle(middle_of_swing(side)) {
    const Vector3 arm = rotation * -Vector3::UnitY();
    swing_axis = middle.cross(arm).normalized();
    swing = std::acos(std::clamp(arm.dot(middle), -1.0F, 1.0F));
    const Rotation twisting = untwisted().conjugate() * rotation;
    twist = wrap_angle(2 * std::atan2(twisting.y(), twisting.w()));
  }

  Rotation untwisted() const {
    return turn_about(swing_axis, swing) * turn_between(-Vector3::UnitY(), middle);
  }
};

void keep_shoulder_within_limits(Side side, BodyPose& pose) {
  if (shoulder_excess(side, pose) == 0) return;
  constexpr ShoulderLimits limits;
  const Joint shoulder = on_side(side, Joint::l_shoulder);
  SwingAndTwist parts(side, rotation_of(shoulder, pose));
  parts.swing = std::min(parts.swing, limits.swing);
  const float twist = std::clamp(parts.twist, -limits.twist, limits.twist);
  set_rotation(shoulder, parts.untwisted() * turn_about(Vector3::UnitY(), twist), pose);
}

}  // namespace

AngleRange limits_of(Bap bap) {
  static const auto table = [] {
    EnumArray<Bap, AngleRange, bap_count> ranges;
    for (const Bap each : all_baps) ranges[each] = default_limits(info_of(each).joint);
    for (const LeftLimit& limit : left_limits) {
      for (const Side side : both_sides) {
        const float a = radians(limit.lowest) * mirror_sign(side, limit.bap);
        const float b = radians(limit.highest) * mirror_sign(side, limit.bap);
        ranges[on_side(side, limit.bap)] = {std::min(a, b), std::max(a, b)};
      }
    }
    return ranges;
  }();
  return table[bap];
}

float within_limits(Bap bap, float angle) {
  const AngleRange range = limits_of(bap);
  return std::clamp(angle, range.lowest, range.highest);
}

float shoulder_excess(Side side, const BodyPose& pose) {
  constexpr ShoulderLimits limits;
  const SwingAndTwist parts(side, rotation_of(on_side(side, Joint::l_shoulder), pose));
  return std::max({0.0F, parts.swing - limits.swing, std::abs(parts.twist) - limits.twist});
}

Rotation shoulder_middle(Side side) { return turn_between(-Vector3::UnitY(), middle_of_swing(side)); }

void keep_within_limits(Joint joint, BodyPose& pose) {
  if (joint == Joint::l_shoulder) keep_shoulder_within_limits(Side::left, pose);
  if (joint == Joint::r_shoulder) keep_shoulder_within_limits(Side::right, pose);
  for (const Bap bap : rotations_of(joint)) pose[bap] = within_limits(bap, pose[bap]);
}

}  // namespace troupe
