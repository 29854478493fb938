#include "runtime/motion/lying.h"

#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/motion/bends.h"
#include "runtime/motion/sitting.h"

namespace troupe {
namespace {

struct LyingParameters {
  float tilt = radians(87);
  float chin_down = radians(16);
  float thighs_at_rest = radians(5);  ///< Above the level.
  float thighs_on_the_way = radians(38);
  float knee_share = 1.9F;  ///< Of that angle, which keeps the heels just off the bed.
  float pointed_feet = radians(20);
};

constexpr LyingParameters lying;

Placement hips_when_lying(const Skeleton& skeleton, const Seating& seating, const Placement& place) {
  return seating.berth.value_or(
      Placement{place.position - turned({0, seat_distance(skeleton)}, place.heading), place.heading});
}

/// From the hip joints to the skin of the back.
float half_thickness(const Skeleton& skeleton) {
  return skeleton.centre[Joint::root].z() - skeleton.outline.trunk[TrunkLevel::hips].back;
}

}  // namespace

void lie_back(const Skeleton& skeleton, const Seating& seating, const Placement& place, BodyPose& pose) {
  const float share = seating.recline;
  if (share == 0) return;
  const Placement hips = hips_when_lying(skeleton, seating, place);
  const float tilt = lying.tilt * ease_between(0.1F, 1, share);
  BodyPose lain{};
  const Vector3& root = skeleton.centre[Joint::root];
  const Vector2 spot = turned(hips.position - place.position, -place.heading);
  lain[Bap::root_lateral] = spot.x();
  lain[Bap::root_frontal] = spot.y();
  lain[Bap::root_vertical] = seating.seat_height + half_thickness(skeleton) - root.y();
  lain[Bap::root_turn] = wrap_angle(hips.heading - place.heading);
  const float across = ease_between(0.15F, 0.75F, share);
  for (const Bap bap : {Bap::root_lateral, Bap::root_frontal, Bap::root_turn})
    pose[bap] = std::lerp(pose[bap], lain[bap], across);
  pose[Bap::root_vertical] = std::lerp(pose[Bap::root_vertical], lain[Bap::root_vertical], tilt / lying.tilt);
  pose[Bap::root_tilt] *= 1 - share;
  bend_root({-tilt}, pose);
  for_each_in(spine_mask(), [&](Bap bap) { pose[bap] *= 1 - 0.8F * share; });
  bend_spine({radians(14) * bump(share)}, pose);
  bend_neck({lying.chin_down * share}, pose);

  const float raised =
      std::lerp(lying.thighs_on_the_way, lying.thighs_at_rest, ease_between(0.55F, 1, share));
  for (const Side side : both_sides) {
    add_mirrored(side, Bap::l_hip_flexion, pi / 2 - tilt + raised, lain);
    add_mirrored(side, Bap::l_knee_flexion, -lying.knee_share * raised, lain);
    add_mirrored(side, Bap::l_ankle_flexion, -lying.pointed_feet, lain);
  }
  blend(pose, lain, legs_mask(), ease_between(0, 0.35F, share));
}

Vector3 eyes_when_lying(const Skeleton& skeleton, const Seating& seating, const Placement& place) {
  const Placement hips = hips_when_lying(skeleton, seating, place);
  const float trunk = skeleton.centre[Joint::l_eyeball_joint].y() - skeleton.centre[Joint::root].y();
  const Vector2 spot = hips.position - turned({0, trunk}, hips.heading);
  return {spot.x(), seating.seat_height + 2.5F * half_thickness(skeleton), spot.y()};
}

}  // namespace troupe
