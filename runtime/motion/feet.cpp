#include "runtime/motion/feet.h"

#include "runtime/body/body_masks.h"
#include "runtime/body/reach.h"
#include "runtime/motion/sitting.h"

namespace troupe {
namespace {

/// The smaller of two values, rounded off where they are within `width` of each other.
float soft_minimum(float a, float b, float width) {
  const float overlap = std::max(width - std::abs(a - b), 0.0F) / width;
  return std::min(a, b) - overlap * overlap * width / 4;
}

/// How far the pelvis could rise with this leg still reaching its foot.
float headroom(const Skeleton& skeleton, const JointFrame& pelvis, Side side, const Vector3& ankle) {
  const Vector3& hip = skeleton.centre[on_side(side, Joint::l_hip)];
  const float straight = (hip - skeleton.centre[on_side(side, Joint::l_ankle)]).norm();
  const Vector3 leg = carried_by(skeleton, Joint::sacroiliac, pelvis, hip) - ankle;
  return std::sqrt(std::max(straight * straight - on_floor(leg).squaredNorm(), straight * straight / 2)) -
         leg.y();
}

void place_foot(const Skeleton& skeleton, const JointFrame& pelvis, Side side, const FootPose& foot,
                BodyPose& pose) {
  const Rotation heading = turn_about(Vector3::UnitY(), foot.heading);
  const Vector3 knee_direction = heading * Vector3(0, 0.3F, 2) + pelvis.rotation * Vector3::UnitZ();
  pose[on_side(side, Bap::l_knee_twisting)] = 0;
  reach(skeleton, pelvis, {on_side(side, Joint::l_ankle), foot.ankle, knee_direction}, pose);

  const Rotation shank = pelvis.rotation * rotation_of(on_side(side, Joint::l_hip), pose) *
                         rotation_of(on_side(side, Joint::l_knee), pose);
  const std::array baps = {on_side(side, Bap::l_ankle_twisting), on_side(side, Bap::l_ankle_flexion),
                           on_side(side, Bap::l_subtalar_flexion)};
  const Vector3 angles =
      angles_about({axis_of(baps[0]), axis_of(baps[1]), axis_of(baps[2])},
                   shank.conjugate() * heading * turn_about(-Vector3::UnitX(), foot.pitch), Vector3::Zero());
  pose[baps[0]] = angles.x();
  pose[baps[1]] = angles.y();
  pose[baps[2]] = angles.z();
  pose[on_side(side, Bap::l_midtarsal_twisting)] = 0;
  pose[on_side(side, Bap::l_metatarsal_flexion)] = foot.toes;
}

void feet_motion(const Moment& moment, const BodyMask& /*mask*/, BodyPose& pose) {
  const Skeleton& skeleton = moment.skeleton;
  const PerSide<FootPose> feet = {{local_foot(moment, Side::left), local_foot(moment, Side::right)}};
  pose[Bap::root_vertical] = moment.hips_height;
  JointFrame pelvis = frame_of(skeleton, pose, Joint::sacroiliac);
  // Rounding the minimum keeps a knee from snapping straight.
  constexpr float rounding = 0.005F;
  const float room =
      soft_minimum(headroom(skeleton, pelvis, Side::left, feet[Side::left].ankle),
                   headroom(skeleton, pelvis, Side::right, feet[Side::right].ankle), rounding / 2);
  const float lowered = soft_minimum(0, room, rounding);
  pose[Bap::root_vertical] += lowered;
  pelvis.position.y() += lowered;
  for (const Side side : both_sides) place_foot(skeleton, pelvis, side, feet[side], pose);
}

}  // namespace

FootPose local_foot(const Moment& moment, Side side) {
  FootPose foot =
      foot_at(moment.skeleton, side, moment.ground.steps[side], moment.place, moment.splay, moment.time);
  foot.ankle = seen_from(moment.place, foot.ankle);
  const Seating seating = moment.ground.seating_at(moment.time);
  foot.ankle.y() += dangle_of(moment.skeleton, seating);
  if (seating.stance == Stance::kneel && side == Side::right) kneel_on(moment.skeleton, seating, foot);
  foot.heading -= moment.place.heading;
  if (seating.depth > 0) lift_heel(moment.skeleton, seating, foot);
  return foot;
}

void free_driven_legs(const Fade& fade, const BodyMask& driven, Layers& layers) {
  for (const Side side : both_sides) {
    const BodyMask leg = mask_from(on_side(side, Joint::l_hip));
    if ((driven & leg & ~mask_from(on_side(side, Joint::l_ankle))).none()) continue;
    layers.add({Level::idle, 1}, fade, leg & ~driven,
               [](const Moment&, const BodyMask&, BodyPose& pose) { pose = {}; });
  }
}

void plant_feet(const Rank& rank, const Fade& fade, const BodyMask& mask, Layers& layers) {
  if ((mask & legs_mask()).none()) return;
  layers.body.push_back({Pass::legs, rank, fade, mask & (legs_mask() | mask_of({Bap::root_vertical})),
                         std::make_shared<const Motion>(feet_motion)});
}

}  // namespace troupe
