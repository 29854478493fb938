#include "runtime/motion/using.h"

#include "runtime/body/body_masks.h"
#include "runtime/motion/bends.h"
#include "runtime/motion/gazing.h"
#include "runtime/motion/handling.h"
#include "runtime/motion/sitting.h"
#include "runtime/motion/tables.h"

namespace troupe {
namespace {

/// Times are seconds. Lengths are shares of the arm's length, from between the shoulders.
struct UsingFeel {
  double raising = 0.85;
  double lowering = 0.8;
  EnumArray<Purpose, double, 11> holds = {{{1.2, 0.9, 3, 2.4, 2.6, 0, 1.2, 1.6, 3, 3, 2.4}}};
  float page_below = 0.36F;
  float page_ahead = 0.66F;
  float page_tilt = radians(48);
  float shown_below = 0.12F;
  float shown_ahead = 0.85F;
  float fingers_across = radians(52);  ///< Of a hand at the mouth.
  float cup_tilt = radians(42);
  float bottle_tilt = radians(72);
  float tall = 0.17F;  ///< Metres, from which on a vessel is drunk from as a bottle is.
  float head_back = radians(9);
  float two_handed = 0.13F;  ///< Metres across.
  float mouthful = 1.5F;     ///< Seconds from one to the next.
};

constexpr UsingFeel using_feel;

Rotation pitched(float angle) { return turn_about(Vector3::UnitX(), angle); }
Rotation yawed(float angle) { return turn_about(Vector3::UnitY(), angle); }

/// Small loops that move along a line and back.
Vector2 scribble_at(float seconds) {
  return {0.05F * std::sin(1.6F * seconds) + 0.008F * std::sin(19 * seconds),
          0.012F * std::sin(15 * seconds)};
}

/// Both hands' parts in the use of a thing that one of them holds.
struct HeldUse {
  Purpose purpose;
  Side side;
  Grip grip;
  Vector3 size;
  Fade raised;

  /// A pen is written with; a clipboard is written on.
  bool is_pen() const { return purpose == Purpose::write && grip.width < using_feel.two_handed; }

  bool wants_other_hand() const {
    if (purpose == Purpose::dine || purpose == Purpose::write) return !is_pen();
    return purpose == Purpose::read && grip.style != GripStyle::palm && grip.width > using_feel.two_handed;
  }

  /// Level, between the shoulders.
  static JointFrame chest_of(const Skeleton& skeleton, const BodyPose& pose) {
    const JointFrame chest = frame_of(skeleton, pose, Joint::vt1);
    const Vector3& shoulder = skeleton.centre[Joint::l_shoulder];
    return {carried_by(skeleton, Joint::vt1, chest, {0, shoulder.y(), shoulder.z()}),
            yawed(heading_of(on_floor(chest.rotation * Vector3::UnitX())) - pi / 2)};
  }

  static Vector3 mouth_of(const Skeleton& skeleton, const BodyPose& pose) {
    return carried_by(skeleton, Joint::skullbase, frame_of(skeleton, pose, Joint::skullbase),
                      skeleton.outline.mouth);
  }

  JointFrame at_mouth(const Moment& moment, const BodyPose& pose) const {
    const bool is_tall = size.y() > using_feel.tall;
    const float sip = ease(progress(moment.time, raised.full - (raised.full - raised.start) / 3,
                                    raised.full + (raised.release - raised.full) / 3));
    const float tilt = purpose == Purpose::drink
                           ? sip * (is_tall ? using_feel.bottle_tilt : using_feel.cup_tilt)
                       : purpose == Purpose::smell ? radians(12)
                                                   : 0;
    const Rotation leaning = chest_of(moment.skeleton, pose).rotation * pitched(-tilt);
    const Vector3 lip =
        purpose == Purpose::eat ? Vector3(0, 0, -0.4F * on_floor(size).maxCoeff())
        : purpose == Purpose::smell
            ? Vector3(0, 0.85F * size.y() - grip.middle.y(), -size.z() / 2 - 0.03F)
            : Vector3(0, size.y() - grip.middle.y(), is_tall ? -0.015F : -grip.width / 2 - 0.006F);
    return {mouth_of(moment.skeleton, pose) - leaning * lip,
            leaning * yawed(-outward(side) * using_feel.fingers_across)};
  }

  JointFrame before_chest(const Moment& moment, const BodyPose& pose) const {
    const JointFrame chest = chest_of(moment.skeleton, pose);
    const bool is_shown = purpose == Purpose::show;
    const bool is_flat = grip.style == GripStyle::edge || grip.style == GripStyle::palm;
    const float tilt = purpose == Purpose::dine ? 0
                       : is_shown               ? (is_flat ? -radians(15) : 0)
                       : is_flat                ? -using_feel.page_tilt
                                                : radians(18);
    const Vector3 offset =
        is_shown ? Vector3(0.22F * outward(side), -using_feel.shown_below, using_feel.shown_ahead)
                 : Vector3(grip.width < using_feel.two_handed ? 0.1F * outward(side) : 0,
                           -using_feel.page_below, using_feel.page_ahead);
    Vector3 middle = chest.position + chest.rotation * offset * arm_length(moment.skeleton);
    middle.y() = height_over_tables(
        moment, middle, grip.middle.y() + 0.04F + std::abs(std::sin(tilt)) * size.z() / 2, size.z() / 2);
    return {middle, chest.rotation * pitched(tilt)};
  }

  HandGoal at_ear(const Moment& moment, const BodyPose& pose) const {
    const Skeleton& skeleton = moment.skeleton;
    const JointFrame head = frame_of(skeleton, pose, Joint::skullbase);
    const Outline& outline = skeleton.outline;
    const Vector3 beside(outward(side) * (outline.head_radii.x() + grip.width + 0.012F),
                         -0.68F * outline.head_radii.y(), 0.05F);
    return {.palm = carried_by(skeleton, Joint::skullbase, head, outline.head_centre + beside),
            .frame = head.rotation * pitched(-radians(118)),
            .elbow = -14};
  }

  HandGoal writing(const Moment& moment, const BodyPose& pose, float seconds) const {
    const JointFrame chest = chest_of(moment.skeleton, pose);
    const Vector2 loop = scribble_at(seconds);
    Vector3 palm = chest.position + chest.rotation * (Vector3(0.16F * outward(side), -0.7F, 0.72F) *
                                                          arm_length(moment.skeleton) +
                                                      Vector3(loop.x(), 0, loop.y()));
    palm.y() = height_over_tables(moment, palm, 0.05F, 0.1F);
    return {.palm = palm,
            .frame = chest.rotation * yawed(-outward(side) * radians(30)) * supinated(side, -radians(40)),
            .elbow = 15};
  }

  HandGoal holding_hand(const Moment& moment, const BodyPose& pose, float seconds) const {
    if (purpose == Purpose::call) return at_ear(moment, pose);
    if (is_pen()) return writing(moment, pose, seconds);
    const bool is_at_mouth =
        purpose == Purpose::drink || purpose == Purpose::eat || purpose == Purpose::smell;
    HandGoal goal =
        hand_holding(is_at_mouth ? at_mouth(moment, pose) : before_chest(moment, pose), grip, side);
    goal.elbow = is_at_mouth ? 14 : 0;
    return goal;
  }

  HandGoal other_hand(const Moment& moment, const BodyPose& pose, float seconds) const {
    const Side other = opposite(side);
    const JointFrame held = before_chest(moment, pose);
    if (purpose == Purpose::read) {
      HandGoal goal = hand_holding(held, grip, other);
      goal.shape = grip_shape(moment.skeleton, grip);
      return goal;
    }
    const Vector2 loop = purpose == Purpose::write ? scribble_at(seconds) : Vector2::Zero();
    HandGoal goal{held.position + held.rotation * Vector3(0.07F * outward(other) + 0.6F * loop.x(),
                                                          size.y() / 2 + 0.065F, loop.y() - 0.05F),
                  held.rotation * yawed(-outward(other) * radians(40)) * supinated(other, -radians(55)),
                  {{0.3F, 0.42F, 0.48F, 0.65F, 0.7F}, 0, 0.75F},
                  12};
    if (purpose != Purpose::dine) return goal;
    const float up = bump(std::fmod(std::max(seconds, 0.0F) / using_feel.mouthful, 1.0F));
    const Vector3 lips =
        mouth_of(moment.skeleton, pose) + held.rotation * Vector3(0.04F * outward(other), -0.04F, 0.09F);
    goal.palm += up * (lips - goal.palm);
    goal.frame =
        goal.frame.slerp(up, held.rotation * pitched(-radians(40)) * yawed(-outward(other) * radians(70)));
    return goal;
  }

  void operator()(const Moment& moment, const BodyMask& mask, BodyPose& pose) const {
    const float seconds = short_seconds(moment.time - raised.full);
    const float share = raised.weight_at(moment.time);
    if ((mask & arm_mask(opposite(side))).any())
      reach_toward(moment.skeleton, opposite(side), other_hand(moment, pose, seconds), share, pose);
    reach_toward(moment.skeleton, side, holding_hand(moment, pose, seconds), share, pose);
  }
};

/// The hands of one who types, writes on a board or is busy at a thing.
struct WorkingHands {
  Purpose purpose;
  Vector3 point;  ///< In the world.
  bool is_upright;
  Fade raised;

  void operator()(const Moment& moment, const BodyMask& mask, BodyPose& pose) const {
    const float seconds = short_seconds(moment.time - raised.start);
    for (const Side side : both_sides) {
      if ((mask & arm_mask(side)).none()) continue;
      const float beat = seconds * (purpose == Purpose::type ? 15.0F : 4.5F) + 1.7F * outward(side);
      HandGoal goal{.palm = seen_from(moment.place, point), .elbow = 14};
      if (is_upright) {
        goal.palm.head<2>() += 1.8F * scribble_at(seconds);
        goal.frame = pitched(-radians(35)) * supinated(side, -radians(35));
        goal.shape = {{0.3F, 0.42F, 0.48F, 0.65F, 0.7F}, 0, 0.75F};
      } else {
        const float stir = purpose == Purpose::type ? 0.004F : 0.03F;
        goal.palm += Vector3(0.085F * outward(side) + stir * std::cos(beat),
                             0.012F + 0.4F * stir * std::sin(beat), stir * std::sin(beat) - 0.05F);
        goal.frame = yawed(-outward(side) * radians(15)) * supinated(side, -radians(75));
        for (std::size_t digit = 1; digit < goal.shape.curl.size(); ++digit)
          goal.shape.curl[digit] = 0.2F + 0.09F * std::sin(beat + 2.3F * static_cast<float>(digit));
      }
      reach_toward(moment.skeleton, side, goal, raised.weight_at(moment.time), pose);
    }
  }
};

Fade span_of_use(const Cue& cue, const Fade& raised) {
  return is_cut(cue) ? Fade::within(cue.start, cue.end)
                     : Fade{raised.start, raised.start, raised.end, raised.end};
}

void add_work(const Cue& cue, const Prop& prop, const PropSetting& setting, Layers& layers) {
  const auto& use = std::get<UseAction>(cue.action);
  const Fade raised = fade_of_use(cue);
  const PropState& state = change_at(setting.tracks[index_of(prop, setting.program)], raised.full).state;
  const Placement place = setting.ground.place_at(raised.full);
  const Vector3 point =
      contact_of({.kind = Handling::attend, .position = state.position, .heading = state.heading}, prop,
                 setting.skeleton, place.heading, 0);
  const bool is_upright = prop.page && !prop.grip;
  const Side main = is_free(setting.holdings, Side::right, raised.span()) ? Side::right : Side::left;
  BodyMask arms = arm_mask(main);
  if (!is_upright && is_free(setting.holdings, opposite(main), raised.span()))
    arms |= arm_mask(opposite(main));
  Stoop stoop = stoop_for(setting.skeleton, setting.ground.seating_at(raised.full), stooping_for_things, main,
                          seen_from(place, point));
  if (!is_upright) stoop.turn += outward(main) * radians(9);
  add_stoop(cue, stoop, raised, layers);
  add_look(cue, {point + Vector3(0, prop.grip ? 0.1F : 0, 0)}, use.speed, raised.release, layers);
  layers.looks.back().trunk_share = 0;
  layers.add({Level::cue, std::nextafter(cue.priority, HUGE_VAL)}, span_of_use(cue, raised), cue.mask & arms,
             WorkingHands{use.purpose, point, is_upright, raised});
}

void add_look_at_own(const Cue& cue, const HeldUse& held, const PropSetting& setting, Layers& layers) {
  const Skeleton& skeleton = setting.skeleton;
  const Seating seating = setting.ground.seating_at(held.raised.full);
  const float arm = arm_length(skeleton);
  const Vector3 page(
      0,
      skeleton.centre[Joint::l_shoulder].y() - seated_drop(skeleton, seating) - using_feel.page_below * arm,
      1.1F * using_feel.page_ahead * arm - seating.depth * seat_distance(skeleton));
  add_look(cue, {page}, 1, held.raised.release, layers);
  layers.looks.back().is_in_own_frame = true;
  layers.looks.back().trunk_share = 0;
}

}  // namespace

Phases using_phases(const UseAction& use) {
  const Time stroke = from_seconds(using_feel.raising / use.speed);
  const Time relax = stroke + use.hold.value_or(from_seconds(using_feel.holds[use.purpose] / use.speed));
  return {{Time(), stroke, stroke, relax,
           relax + (is_lasting_call(use) ? Time() : from_seconds(using_feel.lowering / use.speed))}};
}

bool is_used_in_place(const Prop& prop, Purpose purpose) {
  return !prop.grip || purpose == Purpose::type || purpose == Purpose::work;
}

void add_using(const Cue& cue, Time next_use, const PropSetting& setting, Layers& layers) {
  const auto& use = std::get<UseAction>(cue.action);
  const Prop* prop = setting.prop(use.prop);
  if (prop == nullptr) return;
  if (is_used_in_place(*prop, use.purpose)) {
    add_work(cue, *prop, setting, layers);
    return;
  }
  const Holding* holding = setting.holding(*prop, cue.start);
  if (holding == nullptr) return;
  HeldUse held{use.purpose, holding->hand, *prop->grip, prop->size, fade_of_use(cue)};
  if (is_lasting_call(use)) {
    // The hand that puts it down or gives it sets out from the ear.
    const Time let_go = std::min(holding->span().end, Fade::never);
    held.raised.release = std::min(next_use, let_go);
    held.raised.end =
        held.raised.release + (next_use < let_go ? from_seconds(using_feel.lowering) : Fade::longest / 2);
  }
  const Side other = opposite(held.side);
  const bool has_both = held.wants_other_hand() && is_free(setting.holdings, other, held.raised.span());
  const Rank rank{Level::cue, cue.priority};
  layers.add(rank, span_of_use(cue, held.raised), cue.mask & (has_both ? arms_mask() : arm_mask(held.side)),
             held);
  if (use.purpose == Purpose::read || use.purpose == Purpose::write || use.purpose == Purpose::watch ||
      use.purpose == Purpose::dine)
    add_look_at_own(cue, held, setting, layers);
  if (use.purpose == Purpose::drink || use.purpose == Purpose::eat || use.purpose == Purpose::smell) {
    // The head keeps still for it, whoever is looked at.
    const Vector3 eyes =
        setting.skeleton.centre[Joint::l_eyeball_joint] -
        Vector3(0, seated_drop(setting.skeleton, setting.ground.seating_at(held.raised.full)), 0);
    const float lift = use.purpose == Purpose::drink ? using_feel.head_back : -using_feel.head_back;
    add_look(cue, {Vector3(0, eyes.y() + 3 * std::tan(lift), 3)}, use.speed, held.raised.release, layers);
    layers.looks.back().is_in_own_frame = true;
  }
}

}  // namespace troupe
