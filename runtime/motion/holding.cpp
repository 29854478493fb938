#include "runtime/motion/holding.h"

#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/motion/tables.h"

namespace troupe {
namespace {

struct HoldingParameters {
  Time closing = std::chrono::milliseconds(200);
  float widest_grip = 0.25F;  ///< A share of the arm's length: from here on the hand is nearly flat.
  float tightest_curl = 0.62F;
  float loosest_curl = 0.14F;
  float below = 0.62F;  ///< The palm from the shoulder, in lengths of the arm.
  float ahead = 0.53F;
  float hanging = 1.06F;
  float clear = 0.045F;  ///< Metres that a thing keeps from the body, a table and the floor.
  float most_palm_up = radians(68);
  float page_tilt = radians(30);  ///< Held level, paper would be seen edge on.
  double arm_priority = 1;
  EnumArray<GripStyle, float, 4> supinations = {{{0, radians(42), radians(90), 0}}};
};

constexpr HoldingParameters holding_feel;

/// From the shoulder to the palm.
Vector3 carrying_offset(const Skeleton& skeleton) {
  return Vector3(0, -holding_feel.below, holding_feel.ahead) * arm_length(skeleton);
}

/// From the palm to the middle of the part that is held, in the prop's frame.
Vector3 grip_offset(const Grip& grip, Side side) {
  return grip.width / 2 * (grip.style == GripStyle::palm ? Vector3(0, 1, 0) : Vector3(-outward(side), 0, 0));
}

/// The hand turns with the chest, but stays level however the back bends.
void carry(const Moment& moment, Side side, const Grip& grip, const Vector3& size, float tilt,
           BodyPose& pose) {
  const Skeleton& skeleton = moment.skeleton;
  for_each_in(arm_mask(side), [&](Bap bap) { pose[bap] = 0; });
  const JointFrame shoulder = frame_of(skeleton, pose, on_side(side, Joint::l_shoulder));
  const Rotation turn =
      turn_about(Vector3::UnitY(), heading_of(on_floor(shoulder.rotation * Vector3::UnitX())) - pi / 2);
  const TrunkSlice& hips = skeleton.outline.trunk[TrunkLevel::hips];
  Vector3 offset = carrying_offset(skeleton);
  HandGoal goal{.frame = turn * turn_about(Vector3::UnitX(), -tilt) *
                         supinated(side, std::min(supination_for(grip.style), holding_feel.most_palm_up))};
  if (grip.style == GripStyle::handle) {
    const float out =
        hips.half_width + size.z() / 2 + holding_feel.clear - skeleton.centre[Joint::l_shoulder].x();
    offset = {
        outward(side) * out,
        -std::sqrt(std::max(std::pow(holding_feel.hanging * arm_length(skeleton), 2.0F) - out * out, 0.0F)),
        0.03F};
    goal.frame = turn * turn_about(Vector3::UnitX(), 0.45F * pi);
  } else {
    offset.z() = std::max(offset.z(), hips.front + size.z() / 2 + holding_feel.clear);
  }
  goal.palm = shoulder.position + turn * offset;
  const float above = grip.middle.y() + holding_feel.clear + std::sin(tilt) * size.z() / 2;
  goal.palm.y() =
      std::max(height_over_tables(moment, goal.palm, above, on_floor(size).maxCoeff() / 2), above);
  // One who lies has the thing on the chest.
  goal.palm.y() += moment.ground.seating_at(moment.time).recline * (0.2F * arm_length(skeleton) - offset.y());
  put_hand(skeleton, side, goal, pose);
}

void add_hold(const Prop& prop, const Holding& holding, const Skeleton& skeleton, Layers& layers) {
  const Side side = holding.hand;
  const Joint wrist = on_side(side, Joint::l_wrist);
  BodyMask digits = mask_from(wrist);
  for (const Bap bap : rotations_of(wrist)) digits.reset(index_of(bap));
  Fade arm;
  if (holding.taken->cause) arm = {holding.taken->time, holding.taken->time + holding_feel.closing};
  Fade fingers = arm;
  // What is lifted from above is closed on as it leaves the table.
  const bool is_round = prop.grip->style == GripStyle::side || prop.grip->style == GripStyle::handle;
  if (holding.taken->cause && !is_round)
    fingers = {holding.taken->settling.start, holding.taken->settling.end};
  if (const PropChange* next = holding.let_go) {
    arm.release = fingers.release = next->time;
    arm.end = fingers.end = next->time + holding_feel.closing;
    if (!is_round && !next->state.holder)
      std::tie(fingers.release, fingers.end) = std::pair(next->settling.start, next->settling.end);
  }
  layers.add(
      {Level::cue, holding_feel.arm_priority, Tier::attention}, arm, arm_mask(side) & ~digits,
      [side, grip = *prop.grip, size = prop.size, tilt = prop.page && !is_round ? holding_feel.page_tilt : 0](
          const Moment& moment, const BodyMask&, BodyPose& pose) {
        carry(moment, side, grip, size, tilt, pose);
      });
  layers.add({Level::cue, HUGE_VAL}, fingers, digits,
             [side, shape = grip_shape(skeleton, *prop.grip)](
                 const Moment&, const BodyMask&, BodyPose& pose) { shape_hand(side, shape, pose); });
}

}  // namespace

const Holding* PropSetting::holding(const Prop& held, Time time) const {
  const auto found = std::ranges::find_if(holdings, [&](const Holding& each) {
    return each.prop == index_of(held, program) && each.span().start <= time && time < each.span().end;
  });
  return found != holdings.end() ? &*found : nullptr;
}

void note_carried(const Program& program, std::span<const PropTrack> tracks, std::span<Presence> cast) {
  for (Id<Actor> actor; actor.index < cast.size(); ++actor.index) {
    cast[actor.index].carried.clear();
    for (const Holding& each : holdings_of(tracks, actor)) {
      const Prop& prop = program.scenery->props[each.prop];
      cast[actor.index].carried.push_back(
          {prop.id, each.hand, prop.grip->width, each.span().start, each.span().end});
    }
  }
}

std::optional<Carrier> carrier_of(const Target& target, std::span<const Presence> cast, Time time) {
  if (target.actor || target.name.empty()) return std::nullopt;
  for (Id<Actor> actor; actor.index < cast.size(); ++actor.index) {
    const Presence& presence = cast[actor.index];
    for (const Carried& each : presence.carried) {
      if (each.prop != target.name || time < each.from || time >= each.until) continue;
      const Skeleton& skeleton = presence.skeleton;
      const Vector3& eye = skeleton.centre[Joint::l_eyeball_joint];
      const Vector3 middle = skeleton.centre[on_side(each.hand, Joint::l_shoulder)] +
                             carrying_offset(skeleton) - Vector3(outward(each.hand) * each.width / 2, 0, 0);
      const Rotation heading = turn_about(Vector3::UnitY(), presence.ground.place_at(time).heading);
      return Carrier{actor, each.hand,
                     presence.eyes_at(time) + heading * (middle - Vector3(0, eye.y(), eye.z()))};
    }
  }
  return std::nullopt;
}

float supination_for(GripStyle style) { return holding_feel.supinations[style]; }

JointFrame held_in(const JointFrame& hand, const Grip& grip, Side side) {
  const Rotation turn = hand.rotation * supinated(side, -supination_for(grip.style));
  const Vector3 middle = hand.position + turn * grip_offset(grip, side);
  if (grip.style != GripStyle::handle) return {middle, turn};
  // It hangs plumb, with its length along the way.
  return {middle, turn_about(Vector3::UnitY(), heading_of(on_floor(turn * Vector3::UnitX())))};
}

HandGoal hand_holding(const JointFrame& held, const Grip& grip, Side side) {
  return {held.position - held.rotation * grip_offset(grip, side),
          held.rotation * supinated(side, supination_for(grip.style))};
}

HandShape grip_shape(const Skeleton& skeleton, const Grip& grip) {
  if (grip.style == GripStyle::handle) return {{0.5F, 0.75F, 0.8F, 0.8F, 0.8F}, 0, 0.5F};
  if (grip.style == GripStyle::edge) return {{0.15F, 0.16F, 0.18F, 0.22F, 0.26F}, 0.1F, 0.75F};
  if (grip.style == GripStyle::palm) return {{0.25F, 0.16F, 0.22F, 0.27F, 0.3F}, 0.3F, 0.3F};
  const float size = std::min(grip.width / (holding_feel.widest_grip * arm_length(skeleton)), 1.0F);
  const float curl = std::lerp(holding_feel.tightest_curl, holding_feel.loosest_curl, size);
  return {{0.15F, curl, curl, curl, curl}, 0.2F, 0.55F};
}

void add_holding(const PropSetting& setting, Layers& layers) {
  for (const Holding& holding : setting.holdings)
    add_hold(setting.program.scenery->props[holding.prop], holding, setting.skeleton, layers);
}

}  // namespace troupe
