#include "runtime/motion/hugging.h"

#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/motion/bends.h"
#include "runtime/motion/feet.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct HugFeel {
  float bow = radians(7);
  float lean = radians(7);  ///< Each goes to their own left, so that the heads pass.
  float aside = 0.04F;
  float most_stoop = radians(18);
  float head_turn = radians(34);
  float head_lean = radians(9);
  float most_hips_forward = 0.12F;
  float between_chests = 0.015F;
  float hands_apart = 0.17F;  ///< One goes over the partner's arm, and one under.
  float opened = 0.15F;       ///< How much wider the hands go on the way.
};

constexpr HugFeel hug_feel;

float front_of(const Skeleton& skeleton) {
  return std::max(skeleton.outline.trunk[TrunkLevel::chest].front,
                  skeleton.outline.trunk[TrunkLevel::waist].front);
}

/// How far a bend of the trunk takes what is at a height.
float moved_by(float bend, const Skeleton& skeleton, float height) {
  return 0.8F * bend * std::max(height - skeleton.centre[Joint::root].y(), 0.0F);
}

float bowed_by(const Skeleton& skeleton) {
  return moved_by(hug_feel.bow, skeleton, skeleton.outline.trunk[TrunkLevel::chest].height);
}

TrunkSlice slice_at(const Skeleton& skeleton, float height) {
  const TrunkSlice& waist = skeleton.outline.trunk[TrunkLevel::waist];
  const TrunkSlice& next =
      skeleton.outline.trunk[height > waist.height ? TrunkLevel::chest : TrunkLevel::hips];
  const float share = std::min((height - waist.height) / (next.height - waist.height), 1.0F);
  TrunkSlice slice = waist;
  for (const auto measure : {&TrunkSlice::half_width, &TrunkSlice::front, &TrunkSlice::back})
    slice.*measure = std::lerp(waist.*measure, next.*measure, share);
  return slice;
}

HandGoal on_back(const Skeleton& own, const Skeleton& other, Side side, float hips_ahead) {
  const float arm = arm_length(own);
  const float shoulder = own.centre[Joint::l_shoulder].y();
  const float highest =
      std::min(shoulder - 0.1F * arm, other.centre[Joint::l_shoulder].y() - 0.14F * arm_length(other));
  const float height =
      std::max(highest - (side == Side::left ? hug_feel.hands_apart : 0), shoulder - 0.9F * arm);
  const TrunkSlice slice = slice_at(other, height);
  const float partner_ahead = hips_ahead - moved_by(hug_feel.bow, other, height);
  const float partner_aside = hug_feel.aside + moved_by(hug_feel.lean, other, height);
  // A short arm gets only as far round as the side.
  const float round = radians(58) * ease_between(0.75F, 1.05F, arm / (partner_ahead - slice.back + 0.06F));
  const float middle = partner_ahead - (slice.front + slice.back) / 2;
  return {{outward(side) * (slice.half_width + 0.012F) * std::cos(round) - partner_aside, height,
           middle + ((slice.front - slice.back) / 2 + 0.018F) * std::sin(round)},
          turn_about(Vector3::UnitY(), -outward(side) * 1.15F * round),
          {{0, 0.08F, 0.1F, 0.1F, 0.1F}, 0.45F, 0},
          (side == Side::left ? 42.0F : 62.0F) * ease_between(-0.7F, -0.25F, (height - shoulder) / arm)};
}

}  // namespace

void add_hug(const Cue& cue, const Travel& travel, const Fade& held, const PropSetting& setting,
             Layers& layers) {
  const auto& touch = std::get<TouchAction>(cue.action);
  const Skeleton& own = setting.skeleton;
  const Skeleton other = skeleton_of(setting.program.actors[touch.partner.index], setting.program.library);
  const float apart = 2 * seen_from(travel.arrival, touch.meeting).z();
  const float gap =
      apart - front_of(own) - front_of(other) - bowed_by(own) - bowed_by(other) - hug_feel.between_chests;
  const float forward = std::clamp(gap / 2, 0.0F, hug_feel.most_hips_forward);
  // The taller bends over the smaller.
  const float stoop =
      hug_feel.most_stoop *
      ease_between(0.2F, 0.6F, own.centre[Joint::l_shoulder].y() - other.centre[Joint::l_shoulder].y());
  const Rank rank{Level::cue, std::nextafter(cue.priority, HUGE_VAL)};
  const Fade fade = is_cut(cue) ? Fade::within(held.start, cue.end, held.full - held.start) : held;
  layers.add(rank, fade, cue.mask & (root_mask() | spine_mask() | head_mask()),
             [forward, stoop](const Moment& moment, const BodyMask& mask, BodyPose& pose) {
               take_stoop(moment.skeleton, {.bow = hug_feel.bow, .lean = hug_feel.lean}, pose);
               bend_spine({stoop}, pose);
               pose[Bap::root_frontal] = forward;
               pose[Bap::root_lateral] = hug_feel.aside;
               for_each_in(mask & head_mask(), [&](Bap bap) { pose[bap] = 0; });
               bend_neck({stoop - hug_feel.bow, hug_feel.head_turn, hug_feel.head_lean}, pose);
             });
  plant_feet(rank, Fade::within(held.start, cue.end, (held.full - held.start) / 8), cue.mask, layers);
  for (const Side side : both_sides) {
    if (!is_free(setting.holdings, side, held.span())) continue;
    layers.add(rank, Fade::within(held.start, cue.end, Fade::longest / 4), cue.mask & arm_mask(side),
               [side, held, goal = on_back(own, other, side, apart - forward)](
                   const Moment& moment, const BodyMask&, BodyPose& pose) {
                 const float share = held.weight_at(moment.time);
                 HandGoal wide = goal;
                 wide.palm.x() +=
                     outward(side) * hug_feel.opened * ease(4 * (1 - share)) / std::max(share, 0.3F);
                 reach_toward(moment.skeleton, side, wide, share, pose);
               });
  }
}

}  // namespace troupe
