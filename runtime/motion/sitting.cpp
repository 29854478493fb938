#include "runtime/motion/sitting.h"

#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/motion/bends.h"
#include "runtime/motion/feet.h"
#include "runtime/motion/hand_placing.h"
#include "runtime/motion/idle.h"

namespace troupe {
namespace {

struct SittingParameters {
  float steps = 2.8F;        ///< The time that a change takes, in steps of the gait.
  float flesh = 0.115F;      ///< From the hip joint down to the seat, as a share of the leg's length.
  float seat_back = 0.84F;   ///< From the ankles to the hips, as a share of the thigh's length.
  float lowest_seat = 0.8F;  ///< With the feet on the floor, as shares of the height that fits.
  float highest_seat = 1.2F;
  float hips_lean = radians(30);
  float spine_lean = radians(14);
};

constexpr SittingParameters sitting;

/// The height of a seat that leaves the thighs level and the feet on the floor.
float fitting_seat(const Skeleton& skeleton) {
  return skeleton.centre[Joint::l_knee].y() + (0.05F - sitting.flesh) * leg_length(skeleton);
}

}  // namespace

SeatChange seat_change(const Skeleton& skeleton, const Gait& gait, Time start, const Seating& now,
                       const SitAction* sit) {
  const float to = sit != nullptr ? 1 : 0;
  const float fitting = fitting_seat(skeleton);
  // A stool is made to fit, but a real seat is as high as it is.
  const float highest = sit != nullptr && !sit->seat.empty() ? HUGE_VALF : sitting.highest_seat * fitting;
  const float height = sit != nullptr && now.depth == 0 ? std::clamp(sit->seat_height.value_or(fitting),
                                                                     sitting.lowest_seat * fitting, highest)
                                                        : now.seat_height;
  const float share = std::max(std::abs(to - now.depth), 0.4F);
  return {start, start + from_seconds(sitting.steps * gait.step_seconds * share), now.depth, to, height};
}

float seat_distance(const Skeleton& skeleton) {
  return sitting.seat_back * (skeleton.centre[Joint::l_hip] - skeleton.centre[Joint::l_knee]).norm();
}

float seated_drop(const Skeleton& skeleton, const Seating& seating) {
  const float drop =
      skeleton.centre[Joint::l_hip].y() - seating.seat_height - sitting.flesh * leg_length(skeleton);
  return drop * seating.depth * (0.5F + 0.5F * seating.depth);
}

float dangle_of(const Skeleton& skeleton, const Seating& seating) {
  const float fitting = fitting_seat(skeleton);
  const bool is_too_high = seating.seat_height > 1.001F * sitting.highest_seat * fitting;
  return is_too_high ? (seating.seat_height - fitting) * ease_between(0.4F, 1, seating.depth) : 0;
}

void lower_onto_seat(const Skeleton& skeleton, const Seating& seating, BodyPose& pose) {
  if (seating.depth == 0) return;
  // Seated hips do not shift about, whatever idle life or a gesture asks of them.
  for_each_in(root_mask() & ~mask_of({Bap::root_tilt}), [&](Bap bap) { pose[bap] *= 1 - seating.depth; });
  pose[Bap::root_vertical] -= seated_drop(skeleton, seating);
  pose[Bap::root_frontal] -= seat_distance(skeleton) * seating.depth;
  bend_root({sitting.hips_lean * seating.effort - radians(4) * seating.depth}, pose);
  bend_spine({sitting.spine_lean * seating.effort + radians(8) * seating.depth}, pose);
}

void add_seated_rest(const GroundTrack& ground, const Skeleton& skeleton, Layers& layers) {
  const Rank rank{Level::seated};
  const Motion hands_on_thighs = [relaxed = relaxed_pose(skeleton)](const Moment& moment,
                                                                    const BodyMask& mask, BodyPose& pose) {
    const Seating seating = moment.ground.seating_at(moment.time);
    if ((mask & head_mask()).any()) {
      bend_neck({-0.5F * (sitting.hips_lean + sitting.spine_lean) * seating.effort}, pose);
      return;
    }
    BodyPose resting = pose;
    for_each_in(mask, [&](Bap bap) { resting[bap] = relaxed[bap]; });
    const HandKey key{.at = Landmark::thigh, .offset = {1, 0, 2}, .palm = {-0.15F, -1, 0}, .elbow = 5};
    for (const Side side : both_sides) place_hand_simply(moment.skeleton, side, key, resting);
    blend(pose, resting, mask, ease(1.6F * seating.depth));
  };
  const std::vector<SeatChange>& changes = ground.seat_changes;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const Time next = i + 1 < changes.size() ? changes[i + 1].start : Fade::never;
    const Time end = changes[i].to == 0 ? std::min(changes[i].end, next) : next;
    const Fade span{changes[i].start, changes[i].start, end, end};
    plant_feet(rank, span, BodyMask().set(), layers);
    layers.add(rank, span, arms_mask() | head_mask(), hands_on_thighs);
  }
}

}  // namespace troupe
