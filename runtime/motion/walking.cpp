#include "runtime/motion/walking.h"

#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/motion/bends.h"
#include "runtime/motion/feet.h"
#include "runtime/motion/idle.h"

namespace troupe {
namespace {

/// Sizes are for feet one leg's length apart.
struct WalkSway {
  float bob = 0.068F;  ///< A share of the leg's length.
  float hip_turn = radians(8);
  float shoulder_turn = radians(6);
  float hip_drop = radians(2.6F);
  float elbow_swing = radians(16);
  Time arm_lag = std::chrono::milliseconds(50);
  Time look_ahead = std::chrono::milliseconds(320);
  float widest_look = radians(38);
  float arms_back = radians(4);  ///< The swing is centred behind the shoulder.
  Time joining = std::chrono::milliseconds(550);
};

constexpr WalkSway walk_sway;

/// How far the left foot is ahead of the right, in leg lengths. It drives the rest, so starts and
/// stops need no rules of their own.
float stride_at(const Moment& now, Time time) {
  const Moment then{time,      now.skeleton,    now.ground,  now.ground.place_at(time),
                    now.splay, now.hips_height, now.beneath, now.rest};
  return (local_foot(then, Side::left).ankle.z() - local_foot(then, Side::right).ankle.z()) /
         leg_length(now.skeleton);
}

void swing_arms(const Moment& moment, const Gait& gait, float pace, BodyPose& pose) {
  const float stride = stride_at(moment, moment.time);
  const float lagging = stride_at(moment, moment.time - walk_sway.arm_lag);
  for (const Side side : both_sides) {
    const float ahead = -outward(side);
    const float elbow = pace * radians(gait.elbow);
    move_shoulder(side, 0, pace * radians(gait.slump) / 2, pose);
    add_mirrored(side, Bap::l_shoulder_flexion,
                 ahead * stride * radians(gait.arm_swing) - 0.2F * elbow +
                     pace * (radians(gait.slump) / 2 - walk_sway.arms_back),
                 pose);
    add_mirrored(side, Bap::l_shoulder_abduct, 0.06F * elbow, pose);
    add_mirrored(side, Bap::l_shoulder_twisting, 0.15F * elbow, pose);
    const float bending = ahead * lagging + 0.6F * lagging * lagging;
    add_mirrored(side, Bap::l_elbow_flexion,
                 elbow + bending * walk_sway.elbow_swing * std::min(gait.arm_swing / 22, 1.0F), pose);
    HandShape hand;
    for (float& curl : hand.curl) curl = std::lerp(curl, 0.75F, pace * gait.fist);
    shape_hand(side, hand, pose);
  }
}

void carry_trunk(const Moment& moment, const Gait& gait, float pace, BodyPose& pose) {
  const GroundTrack& ground = moment.ground;
  const float stride = stride_at(moment, moment.time);
  const float on_left = unloading_at(ground.steps[Side::right], moment.time) -
                        unloading_at(ground.steps[Side::left], moment.time);
  // A walker is lowest with the feet apart; a runner, while one foot carries all the weight.
  const float dip = gait.swing > 1 ? gait.crouch * pace * (on_left * on_left - 0.3F) * 1.6F
                                   : walk_sway.bob * leg_length(moment.skeleton) * stride * stride;
  const float ahead = ground.place_at(moment.time + walk_sway.look_ahead).heading - moment.place.heading;
  const float look = walk_sway.widest_look * std::tanh(ahead / walk_sway.widest_look);
  const float hip_turn = -stride * walk_sway.hip_turn;
  const float shoulder_turn = stride * walk_sway.shoulder_turn * gait.arm_swing / 22;
  const float hip_drop = on_left * walk_sway.hip_drop;
  const float lean = pace * radians(gait.lean);
  const float slump = pace * radians(gait.slump);
  pose[Bap::root_lateral] = on_left * gait.sway;
  pose[Bap::root_vertical] = -gait.crouch * pace - dip;
  bend_root({lean, hip_turn, -hip_drop}, pose);
  bend_spine({slump, shoulder_turn - hip_turn + look / 4, 1.25F * hip_drop}, pose);
  bend_neck({0.6F * (slump - lean), 0.75F * look - shoulder_turn, -0.25F * hip_drop}, pose);
}

}  // namespace

Time feet_committed_until(std::span<const Travel> travels, Time shown) {
  Time until = shown;
  for (const Travel& travel : travels) {
    const Interval& stepping = travel.stepping;
    if (stepping.start > shown || stepping.end <= stepping.start) continue;
    const Time step = from_seconds(travel.gait.step_seconds * std::max(travel.gait.swing, 1.0F));
    until = std::max(
        until, std::min(shown + std::max(walk_sway.joining, step), stepping.end + walk_sway.look_ahead));
  }
  return until;
}

void add_walking(const Cue& cue, const Travel& travel, const Skeleton& skeleton, Layers& layers) {
  // A journey that is taken over lasts until the next has faded in.
  const Time start = travel.stepping.start;
  const Time end = travel.stepping.end + (travel.taken_over ? 2 * Fade::longest : Time());
  if (end <= start) return;
  const auto motion =
      std::make_shared<const Motion>([gait = travel.gait, relaxed = relaxed_pose(skeleton)](
                                         const Moment& moment, const BodyMask& mask, BodyPose& pose) {
        const float pace = ease(moment.ground.velocity_at(moment.time + walk_sway.look_ahead / 4).norm() /
                                gait.speed * 1.3F);
        pose = relaxed;
        if ((mask & arms_mask()).any()) {
          swing_arms(moment, gait, pace, pose);
        } else {
          carry_trunk(moment, gait, pace, pose);
        }
        // Whoever must stand up first does that in the seated manner.
        blend(pose, moment.rest, mask, ease(2 * moment.ground.seating_at(moment.time).depth));
      });
  // How a walk begins does not depend on what later stops it.
  const auto fade_over = [&, planned = travel.planned_end - start](Time longest, int parts, int quicker = 1) {
    return Fade{start, start + std::min(longest, planned / parts) / quicker,
                end - std::min(longest, (end - start) / parts) / quicker, end};
  };
  const BodyMask upper = mask_from(Joint::vl5);
  // The upper body joins in gradually, and a turn on the spot leaves the arms as they are.
  const WalkAction* walk = walk_of(cue.action);
  const BodyMask still = walk != nullptr && !walk->points.empty() ? BodyMask() : arms_mask();
  layers.add({Level::cue, cue.priority, Tier::gait}, fade_over(walk_sway.joining, 2),
             cue.mask & upper & ~still, motion);
  layers.add({Level::cue, cue.priority}, fade_over(Fade::longest, 3), cue.mask & ~upper & ~legs_mask(),
             motion);
  plant_feet({Level::cue, cue.priority}, fade_over(Fade::longest, 3, 3), cue.mask, layers);
}

}  // namespace troupe
