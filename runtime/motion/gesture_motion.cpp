#include "runtime/motion/gesture_motion.h"

#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/body/clearance.h"
#include "runtime/body/joint_limits.h"

namespace troupe {
namespace {

struct ArmFeel {
  Time wrist_lag = std::chrono::milliseconds(65);   ///< The hand follows the arm, and arrives after it.
  Time elbow_lead = std::chrono::milliseconds(45);  ///< It bends before the arm rises, and opens late.
  float detour = radians(31);                       ///< Outward, for a hand that must get round the hip.
};

constexpr ArmFeel arm_feel;

/// The head and trunk bend from where they would be anyway, so a held pose still breathes and sways.
void sample_over_rest(const KeyCurve& curve, const Moment& moment, const BodyMask& mask, BodyPose& pose) {
  BodyPose beneath = moment.beneath;
  for_each_in(mask, [&](Bap bap) { beneath[bap] -= moment.rest[bap]; });
  curve.sample(moment.time, mask, beneath, pose);
  for_each_in(mask, [&](Bap bap) { pose[bap] += moment.rest[bap]; });
}

/// From 0 for a hand beside the body or before it, to 1 for one behind the back.
float behind_the_back(const Skeleton& skeleton, Side side, const BodyPose& pose) {
  const JointFrame pelvis = frame_of(skeleton, pose, Joint::sacroiliac);
  const Vector3 wrist = pelvis.rotation.conjugate() *
                        (frame_of(skeleton, pose, on_side(side, Joint::l_wrist)).position - pelvis.position);
  const TrunkSlice& hips = skeleton.outline.trunk[TrunkLevel::hips];
  return ease_between(0, hips.back, wrist.z()) *
         ease_between(1.4F * hips.half_width, 0.8F * hips.half_width, wrist.x() * outward(side));
}

/// Rises to 1 midway from what lies beneath to the first key, and is 0 elsewhere.
float on_the_way_in(const KeyCurve& curve, Time time) {
  return bump(progress(time, curve.keys[0].time, curve.keys[1].time));
}

/// The same on the way back, which a lasting posture does not take.
float on_the_way_out(const KeyCurve& curve, Time time) {
  if (curve.keys.back().pose != nullptr) return 0;
  return bump(progress(time, curve.keys[curve.keys.size() - 2].time, curve.keys.back().time));
}

/// The straight way from or to a hand behind the back leads through the trunk, so the arm swings wide.
void go_round_the_hip(const KeyCurve& curve, const Moment& moment, Side side, BodyPose& pose) {
  const float midway = on_the_way_in(curve, moment.time) + on_the_way_out(curve, moment.time);
  if (midway == 0) return;
  const float angle =
      arm_feel.detour * std::sqrt(midway) * behind_the_back(moment.skeleton, side, moment.beneath);
  if (angle == 0) return;
  const Joint shoulder = on_side(side, Joint::l_shoulder);
  set_rotation(shoulder, turn_about(Vector3::UnitZ(), angle * outward(side)) * rotation_of(shoulder, pose),
               pose);
}

void sample_arms(const KeyCurve& curve, const Moment& moment, const BodyMask& mask, BodyPose& pose) {
  const Time time = moment.time;
  curve.sample(time, mask, moment.beneath, pose);
  const BodyMask hands = mask & (mask_from(Joint::l_wrist) | mask_from(Joint::r_wrist));
  if (hands.none()) return;
  const Time end = curve.keys.back().time;
  const float lag = 1 - ease(progress(time, end - 5 * arm_feel.wrist_lag, end));
  curve.sample(time - scaled(arm_feel.wrist_lag, lag), hands, moment.beneath, pose);
  const float lead = on_the_way_in(curve, time) - on_the_way_out(curve, time);
  curve.sample(time + scaled(arm_feel.elbow_lead, lead),
               mask & mask_of({Bap::l_elbow_flexion, Bap::r_elbow_flexion}), moment.beneath, pose);
  for (const Side side : both_sides) {
    if (mask[index_of(on_side(side, Bap::l_shoulder_abduct))]) go_round_the_hip(curve, moment, side, pose);
  }
}

}  // namespace

void GestureMotion::add_key(Time time, std::shared_ptr<const BodyPose> pose) {
  curve.keys.push_back({time, pose.get()});
  poses.push_back(std::move(pose));
}

void GestureMotion::operator()(const Moment& moment, const BodyMask& mask, BodyPose& pose) const {
  if ((mask & arms_mask()).any()) {
    sample_arms(curve, moment, mask, pose);
  } else {
    sample_over_rest(curve, moment, mask, pose);
  }
}

Motion hanging_motion(GestureMotion motion, const BodyPose& relaxed) {
  return [motion = std::move(motion), relaxed](const Moment& moment, const BodyMask& mask, BodyPose& pose) {
    BodyPose hanging = relaxed;
    motion.curve.sample(moment.time, mask, relaxed, hanging);
    for_each_in(mask, [&](Bap bap) { pose[bap] += hanging[bap] - relaxed[bap]; });
  };
}

Motion guarding_motion(const BodyMask& driven) {
  return [driven](const Moment& moment, const BodyMask& /*mask*/, BodyPose& pose) {
    const BodyVolume body(moment.skeleton, pose);
    for (const Side side : both_sides) {
      for (const Joint ball : {on_side(side, Joint::l_shoulder), on_side(side, Joint::l_wrist)}) {
        if (driven[index_of(rotations_of(ball)[0])]) keep_within_limits(ball, pose);
      }
      keep_hand_clear(moment.skeleton, body, side, pose);
    }
  };
}

}  // namespace troupe
