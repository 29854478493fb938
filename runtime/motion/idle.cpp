#include "runtime/motion/idle.h"

#include "runtime/body/hand_shape.h"
#include "runtime/motion/bends.h"

namespace troupe {
namespace {

/// Periods are in seconds, and sizes are at the default liveliness.
struct IdleParameters {
  double breath_period = 4.2;
  float breath_in_spine = radians(0.9F);
  float breath_in_shoulders = radians(0.9F);
  double weight_period = 5.5;
  float weight_firmness = 4;
  float weight_shift = 0.034F;  ///< Metres.
  float hip_drop = radians(2.7F);
  float loose_elbow = radians(4);  ///< Twice this over the leg that has the weight, and none over the other.
  double sway_period = 3.1;
  float sway = radians(1.3F);
  double head_period = 2.3;
  float head_drift = radians(1.8F);
  double blink_period = 3.6;
  float blink_closing = 0.07F;
  float blink_shut = 0.04F;
  float blink_opening = 0.15F;
  double glance_period = 1.4;
  float glance = radians(2.2F);
  float hand_clearance = 0.045F;  ///< Metres between the wrist's centre and the hip.
};

constexpr IdleParameters idle;

// One stream serves several wanders, read this far apart.
constexpr double lane = 1e6;

}  // namespace

BodyPose relaxed_pose(const Skeleton& skeleton) {
  const Vector3& shoulder = skeleton.centre[Joint::l_shoulder];
  const TrunkSlice& hips = skeleton.outline.trunk[TrunkLevel::hips];
  const float needed = hips.half_width + idle.hand_clearance - skeleton.centre[Joint::l_wrist].x();
  const float abduction = std::max(radians(5), std::atan2(needed, shoulder.y() - hips.height) + radians(2));
  BodyPose pose{};
  for (const Side side : both_sides) {
    add_mirrored(side, Bap::l_shoulder_abduct, abduction, pose);
    add_mirrored(side, Bap::l_shoulder_flexion, radians(-3), pose);
    add_mirrored(side, Bap::l_shoulder_twisting, radians(8), pose);
    add_mirrored(side, Bap::l_elbow_flexion, radians(15), pose);
    twist_forearm(side, radians(10), pose);
    shape_hand(side, {}, pose);
  }
  return pose;
}

IdleLife::IdleLife(const Skeleton& skeleton, std::uint64_t seed, std::string_view actor, float liveliness)
    : relaxed_(relaxed_pose(skeleton)),
      size_(leg_length(skeleton) / 0.84F),
      amount_(2 * liveliness),
      breath_(seed, actor, "breath"),
      weight_(seed, actor, "weight"),
      sway_(seed, actor, "sway"),
      head_(seed, actor, "head"),
      blinks_(seed, actor, "blinks"),
      glances_(seed, actor, "glances") {}

float IdleLife::weight_at(Time time) const {
  // It rests on one leg for a while, and moves over rather quickly.
  const double turns = to_seconds(time) / idle.weight_period + weight_.uniform(-1);
  return amount_ * std::tanh(idle.weight_firmness * weight_.wander(turns));
}

void IdleLife::shift_weight(float weight, BodyPose& pose) const {
  pose[Bap::root_lateral] += weight * idle.weight_shift * size_;
  bend_root({0, 0, -weight * idle.hip_drop}, pose);
  bend_spine({0, 0, 1.4F * weight * idle.hip_drop}, pose);
  bend_neck({0, 0, -0.3F * weight * idle.hip_drop}, pose);
  // The hip that takes the weight comes out, and the arm on that side gives way.
  for (const Side side : both_sides) {
    add_mirrored(side, Bap::l_shoulder_abduct, 0.5F * weight * outward(side) * idle.hip_drop, pose);
    add_mirrored(side, Bap::l_elbow_flexion, idle.loose_elbow * weight * outward(side), pose);
  }
}

BodyPose IdleLife::body_at(Time time) const {
  const double seconds = to_seconds(time);
  const double breaths =
      seconds / idle.breath_period + breath_.uniform(-1) + 0.3 * breath_.wander(seconds / 9);
  const float breath = std::min(amount_, 1.3F) * static_cast<float>(std::sin(2 * std::numbers::pi * breaths));
  const auto sway = [&](int which) {
    return amount_ * idle.sway * sway_.wander(seconds / idle.sway_period + which * (lane + 0.37));
  };
  const auto drift = [&](int which) {
    return amount_ * idle.head_drift * head_.wander(seconds / idle.head_period + which * (lane + 0.37));
  };

  BodyPose pose = relaxed_;
  shift_weight(weight_at(time), pose);
  pose[Bap::root_frontal] = 0.3F * sway(0) * size_;
  bend_root({0, sway(1)}, pose);
  bend_spine({sway(2) / 2 - breath * idle.breath_in_spine, sway(3)}, pose);
  bend_neck({0.6F * (drift(0) + breath * idle.breath_in_spine), drift(1), 0.6F * drift(2)}, pose);
  for (const Side side : both_sides) {
    const int which = 4 + 2 * static_cast<int>(side);
    const float lift = breath * idle.breath_in_shoulders;
    move_shoulder(side, lift, 0, pose);
    add_mirrored(side, Bap::l_shoulder_abduct, -lift, pose);
    add_mirrored(side, Bap::l_shoulder_flexion, sway(which), pose);
    add_mirrored(side, Bap::l_elbow_flexion, 2 * sway(which + 1) + idle.loose_elbow * amount_, pose);
  }
  return pose;
}

FacePose IdleLife::face_at(Time time) const {
  const double glances = to_seconds(time) / idle.glance_period;
  const auto slot = static_cast<std::int64_t>(glances);
  const float since =
      static_cast<float>(glances - static_cast<double>(slot)) - 0.8F * glances_.uniform(3 * slot);
  const float moved = ease_between(0, 0.04F, since);
  const auto aim = [&](std::int64_t axis) {
    const float share =
        std::lerp(glances_.uniform(3 * (slot - 1) + axis), glances_.uniform(3 * slot + axis), moved);
    return amount_ * idle.glance * (2 * share - 1) / radians_per_fap_unit;
  };
  FacePose face{};
  face[Fap::yaw_l_eyeball] = face[Fap::yaw_r_eyeball] = aim(1);
  face[Fap::pitch_l_eyeball] = face[Fap::pitch_r_eyeball] = aim(2) / 2;
  return face;
}

float IdleLife::blink_at(Time time) const {
  if (amount_ == 0) return 0;
  // One blink falls at a random place in each period, and never in the performance's first moment.
  const double period = idle.blink_period / std::sqrt(static_cast<double>(amount_));
  const auto slot = static_cast<std::int64_t>(to_seconds(time) / period);
  const auto since = static_cast<float>(
      to_seconds(time) - period * (static_cast<double>(slot) + 0.1 + 0.7 * blinks_.uniform(slot)));
  const float opens = idle.blink_closing + idle.blink_shut;
  return ease_between(0, idle.blink_closing, since) *
         (1 - ease_between(opens, opens + idle.blink_opening, since));
}

}  // namespace troupe
