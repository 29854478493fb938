#include "runtime/motion/holding.h"

#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/body/kinematics.h"
#include "runtime/motion/hand_placing.h"

namespace troupe {
namespace {

struct HoldingParameters {
  Time shortest_taking = std::chrono::milliseconds(200);
  float widest_grip = 0.25F;  ///< A share of the arm's length: from here on the hand is nearly flat.
  float tightest_curl = 0.42F;
  float loosest_curl = 0.14F;
  float below = 0.62F;  ///< The palm from the shoulder, in lengths of the arm.
  float ahead = 0.53F;
  double arm_priority = 1;
};

constexpr HoldingParameters holding_feel;

/// From the shoulder to the palm.
Vector3 carrying_offset(const Skeleton& skeleton) {
  return Vector3(0, -holding_feel.below, holding_feel.ahead) * arm_length(skeleton);
}

/// The hand turns with the chest, but stays level however the back bends.
void carry_level(const Skeleton& skeleton, Side side, BodyPose& pose) {
  for_each_in(arm_mask(side), [&](Bap bap) { pose[bap] = 0; });
  const JointFrame shoulder = frame_of(skeleton, pose, on_side(side, Joint::l_shoulder));
  const Vector3 left = shoulder.rotation * Vector3::UnitX();
  const Rotation turn = turn_about(Vector3::UnitY(), heading_of(on_floor(left)) - pi / 2);
  const Vector3 offset = carrying_offset(skeleton);
  place_palm(skeleton, side,
             {.offset = shoulder.position + turn * offset,
              .palm = turn * Vector3(-outward(side), 0, 0),
              .fingers = turn * Vector3::UnitZ()},
             pose);
}

void add_hold(Side side, const Fade& fade, const HandShape& shape, Layers& layers) {
  const Joint wrist = on_side(side, Joint::l_wrist);
  BodyMask digits = mask_from(wrist);
  for (const Bap bap : rotations_of(wrist)) digits.reset(index_of(bap));
  layers.add({Level::cue, holding_feel.arm_priority, Tier::attention}, fade, arm_mask(side) & ~digits,
             [side](const Moment& moment, const BodyMask&, BodyPose& pose) {
               carry_level(moment.skeleton, side, pose);
             });
  layers.add(
      {Level::cue, HUGE_VAL}, fade, digits,
      [side, shape](const Moment&, const BodyMask&, BodyPose& pose) { shape_hand(side, shape, pose); });
}

}  // namespace

std::vector<Holding> holdings_of(const Program& program, const Prop& prop) {
  if (!prop.holder) return {};
  std::vector<std::pair<const Cue*, Id<Actor>>> gifts;
  for (std::uint32_t actor = 0; actor < program.actors.size(); ++actor) {
    for (const Cue& cue : program.actors[actor].cues) {
      const auto* touch = std::get_if<TouchAction>(&cue.action);
      if (touch != nullptr && touch->kind == TouchKind::give && touch->leads && touch->prop == prop.id &&
          time_of(cue, Point::stroke) < cue.end) {
        gifts.emplace_back(&cue, Id<Actor>{actor});
      }
    }
  }
  std::ranges::stable_sort(gifts, {}, [](const auto& gift) { return time_of(*gift.first, Point::stroke); });
  std::vector<Holding> holdings = {{*prop.holder, prop.hand.value_or(Side::left)}};
  for (const auto& [cue, giver] : gifts) {
    const auto& touch = std::get<TouchAction>(cue->action);
    if (giver != holdings.back().actor) continue;
    if (holdings.size() == 1 && !prop.hand) holdings.front().hand = touch.hand;
    if (touch.hand != holdings.back().hand) continue;
    const Time stroke = time_of(*cue, Point::stroke);
    holdings.push_back(
        {touch.partner,
         touch.hand,
         {stroke, std::max(time_of(*cue, Point::relax), stroke + holding_feel.shortest_taking)}});
  }
  return holdings;
}

void note_carried(const Program& program, std::span<Presence> cast) {
  for (Presence& presence : cast) presence.carried.clear();
  for (const Prop& prop : program.scenery ? std::span(program.scenery->props) : std::span<const Prop>()) {
    const std::vector<Holding> holdings = holdings_of(program, prop);
    for (const Holding& each : holdings) {
      cast[each.actor.index].carried.push_back(
          {prop.id, each.hand, grip_width(prop), &each == holdings.data() ? Time::min() : each.taking.start});
    }
  }
}

std::optional<Carrier> carrier_of(const Target& target, std::span<const Presence> cast, Time time) {
  if (target.actor || target.name.empty()) return std::nullopt;
  const Carried* latest = nullptr;
  Id<Actor> holder;
  for (Id<Actor> actor; actor.index < cast.size(); ++actor.index) {
    for (const Carried& each : cast[actor.index].carried) {
      if (each.prop != target.name || each.from > time || (latest != nullptr && each.from < latest->from))
        continue;
      latest = &each;
      holder = actor;
    }
  }
  if (latest == nullptr) return std::nullopt;
  const Presence& presence = cast[holder.index];
  const Skeleton& skeleton = presence.skeleton;
  const Vector3& eye = skeleton.centre[Joint::l_eyeball_joint];
  const Vector3 middle = skeleton.centre[on_side(latest->hand, Joint::l_shoulder)] +
                         carrying_offset(skeleton) - Vector3(outward(latest->hand) * latest->width / 2, 0, 0);
  const Rotation heading = turn_about(Vector3::UnitY(), presence.ground.place_at(time).heading);
  return Carrier{holder, latest->hand,
                 presence.eyes_at(time) + heading * (middle - Vector3(0, eye.y(), eye.z()))};
}

const Prop* prop_named(const Program& program, std::string_view id) {
  if (!program.scenery) return nullptr;
  const auto found = std::ranges::find(program.scenery->props, id, &Prop::id);
  return found != program.scenery->props.end() ? &*found : nullptr;
}

float grip_width(const Prop& prop) { return std::min(prop.size.x(), prop.size.z()); }

HandShape grip_shape(const Skeleton& skeleton, float width) {
  const float size = std::min(width / (holding_feel.widest_grip * arm_length(skeleton)), 1.0F);
  const float curl = std::lerp(holding_feel.tightest_curl, holding_feel.loosest_curl, size);
  return {{0.15F, curl, curl, curl, curl}, 0.2F, 0.55F};
}

void add_holding(const Actor& actor, const Program& program, const Skeleton& skeleton, Layers& layers) {
  if (!program.scenery) return;
  for (const Prop& prop : program.scenery->props) {
    const std::vector<Holding> holdings = holdings_of(program, prop);
    for (std::size_t i = 0; i < holdings.size(); ++i) {
      if (program.actors[holdings[i].actor.index].id != actor.id) continue;
      Fade fade{holdings[i].taking.start, holdings[i].taking.end};
      if (i + 1 < holdings.size()) {
        fade.release = holdings[i + 1].taking.start;
        fade.end = holdings[i + 1].taking.end;
      }
      add_hold(holdings[i].hand, fade, grip_shape(skeleton, grip_width(prop)), layers);
    }
  }
}

}  // namespace troupe
