#include "runtime/motion/key_solving.h"

#include "runtime/body/joint_limits.h"
#include "runtime/motion/bends.h"
#include "runtime/motion/gesture_timing.h"
#include "runtime/motion/hand_placing.h"
#include "runtime/motion/idle.h"

namespace troupe {
namespace {

/// Extent moves a hand that is in free space toward or away from the middle of the gesture space. A hand
/// that is at the body stays there, and hands that meet on the midline still meet.
HandKey extended(HandKey key, float extent) {
  const float freedom = ease_between(6, 16, key.offset.norm());
  const Vector3 middle = key.at == Landmark::shoulder ? Vector3(-6, -22, 22)
                         : key.at == Landmark::chest  ? Vector3(0, -10, 16)
                         : key.at == Landmark::belly  ? Vector3(0, 6, 16)
                                                      : key.offset;
  key.offset += (key.offset - middle) * (extent - 1) * freedom;
  return key;
}

/// An idle arm hangs nearly plumb, whatever the chest and the collarbone do.
void hang_arm(Side side, const Turn& chest, const ShouldersKey& shoulders, BodyPose& pose) {
  const float toward_arm = std::max(chest.lean * outward(side), 0.0F);
  add_mirrored(side, Bap::l_shoulder_flexion, 0.7F * chest.bow, pose);
  add_mirrored(side, Bap::l_shoulder_abduct, 0.8F * toward_arm - 0.9F * radians(shoulders.raise), pose);
}

/// Eyes stay on whoever is addressed while the head moves, unless the key aims them itself.
void hold_eye_contact(const KeyPose& key, float extent, FacePose& face) {
  static constexpr struct {
    float share = 0.75F;
    float widest_turn = 20;  ///< Degrees.
    float widest_bow = 9;
  } contact;
  if (!key.head || face[Fap::yaw_l_eyeball] != 0 || face[Fap::pitch_l_eyeball] != 0) return;
  const Bend trunk = key.trunk.value_or(Bend());
  const Bend hips = key.hips.value_or(HipsKey()).bend;
  const auto against = [&](float angle, float widest) {
    return radians(std::clamp(contact.share * extent * angle, -widest, widest)) / radians_per_fap_unit;
  };
  face[Fap::yaw_l_eyeball] = face[Fap::yaw_r_eyeball] =
      against(key.head->turn + trunk.turn + hips.turn, contact.widest_turn);
  face[Fap::pitch_l_eyeball] = face[Fap::pitch_r_eyeball] =
      -against(key.head->bow + trunk.bow + hips.bow, contact.widest_bow);
}

}  // namespace

BodyPose solve_key(const Skeleton& skeleton, const KeyPose& key, const GestureAction& action) {
  const float toward_main = outward(main_side(action.hands));
  const float extent = action.manner.extent;
  const auto turn_of = [&](const Bend& bend) {
    return Turn{extent * radians(bend.bow), extent * toward_main * radians(bend.turn),
                extent * toward_main * radians(bend.lean)};
  };
  const BodyPose relaxed = relaxed_pose(skeleton);
  BodyPose pose = relaxed;
  if (key.hips) {
    const Vector3 offset = key.hips->offset * extent * 0.01F * leg_length(skeleton) / 0.84F;
    pose[Bap::root_lateral] = toward_main * offset.x();
    pose[Bap::root_vertical] = offset.y();
    pose[Bap::root_frontal] = offset.z();
    bend_root(turn_of(key.hips->bend), pose);
  }
  if (key.trunk) bend_spine(turn_of(*key.trunk), pose);
  if (key.head) bend_neck(turn_of(*key.head), pose);
  for (const Side side : both_sides) {
    const ShouldersKey shoulders = key.shoulders.value_or(ShouldersKey());
    move_shoulder(side, radians(shoulders.raise), radians(shoulders.forward), pose);
    const std::optional<HandKey>& hand = hand_key(key, action.hands, side);
    if (hand && hand->at != Landmark::rest) {
      place_hand(skeleton, side, extended(*hand, extent), pose);
      continue;
    }
    const Turn hips = turn_of(key.hips.value_or(HipsKey()).bend);
    const Turn trunk = turn_of(key.trunk.value_or(Bend()));
    hang_arm(side, {hips.bow + trunk.bow, 0, hips.lean + trunk.lean}, shoulders, pose);
    if (hand) shape_hand(side, hand->shape, pose);
  }
  for (const Bap bap : all_baps) {
    pose[bap] = within_limits(bap, std::lerp(relaxed[bap], pose[bap], action.manner.intensity));
  }
  for (const Side side : both_sides) keep_within_limits(on_side(side, Joint::l_shoulder), pose);
  return pose;
}

FacePose key_face(const KeyPose& key, const GestureAction& action) {
  FacePose written = key.face.value_or(FacePose{});
  hold_eye_contact(key, action.manner.extent, written);
  FacePose face{};
  const bool mirrored = action.hands == Hands::left;
  for (const Fap fap : all_faps) face[fap] = action.manner.intensity * written[mirrored ? twin_of(fap) : fap];
  if (!mirrored) return face;
  for (const Fap sideways : {Fap::shift_jaw, Fap::yaw_l_eyeball, Fap::yaw_r_eyeball, Fap::shift_tongue_tip,
                             Fap::head_yaw, Fap::head_roll, Fap::bend_nose}) {
    face[sideways] = -face[sideways];
  }
  return face;
}

}  // namespace troupe
