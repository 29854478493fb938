#include "runtime/motion/touching.h"

#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/motion/gazing.h"
#include "runtime/motion/hand_placing.h"
#include "runtime/motion/handling.h"
#include "runtime/motion/hugging.h"
#include "runtime/motion/sitting.h"
#include "runtime/motion/touch_geometry.h"

namespace troupe {
namespace {

/// Times are seconds, and lengths are shares of the arm's length.
struct TouchManner {
  double reaching;
  double holding;
  double leaving;
  float from_behind;  ///< The hand comes from this far back along its fingers,
  float from_aside;   ///< and from this far off the plane of the palms.
  float press;        ///< How far the palm gives.
  float elbow;        ///< Degrees of lift.
  HandShape open;
  HandShape closed;
};

struct TouchFeel {
  EnumArray<TouchKind, TouchManner, 5> manners = {{{
      {0.8,
       1.5,
       0.85,
       0.2F,
       0.06F,
       0.01F,
       0,
       {{0, 0.04F, 0.05F, 0.06F, 0.08F}, 0.1F, -0.5F},
       {{0.4F, 0.3F, 0.4F, 0.46F, 0.5F}, 0, 0.12F}},
      {0.95, 0.12, 0.95, 0, 0.3F, 0.006F, 12, {{0, 0, 0, 0, 0}, 0.6F, -0.2F}, {{0, 0, 0, 0, 0}, 0.5F, -0.2F}},
      {0.95,
       1.6,
       0.95,
       0.16F,
       0.12F,
       0,
       8,
       {{0.1F, 0.06F, 0.09F, 0.12F, 0.13F}, 0.4F, 0},
       {{0.15F, 0.2F, 0.22F, 0.22F, 0.22F}, 0.3F, 0.3F}},
      {0.85, 0.5, 0.85, 0.16F, 0.07F, 0, 0, {{0, 0.06F, 0.08F, 0.1F, 0.1F}, 0.4F, 0}, {}},
      {1, 1.8, 0.95, 0, 0, 0, 0, {}, {}},
  }}};
  double overlap = 0.3;  ///< The share of the reaching that the last step may overlap.
  double ready = 0.72;   ///< The share of the reaching after which the hand is up.
  double closing = 0.22;
  double pump_seconds = 0.4;
  float pump = 0.06F;  ///< Of the shorter arm.
  float most_palm_up = radians(68);
  float elbow_on_the_way = radians(35);
};

constexpr TouchFeel touch_feel;

/// One hand's way to the meeting point and back. Vectors are in the world.
struct TouchingHand {
  TouchKind kind;
  Side side;
  Vector3 meeting;
  HandAxes axes;
  float heading;  ///< Of the frame that `axes` are in.
  float stand_off;
  float pump;  ///< Metres.
  Time pump_period;
  HandShape closed;
  Fade raised;
  Fade near;
  Fade gripping;

  float pumping_at(Time time) const {
    const Time length = near.release - near.full;
    const float along = progress(time, near.full, near.release);
    const auto pumps = static_cast<float>(length / pump_period);
    return -pump * std::sin(pi * along) * std::sin(2 * pi * pumps * along);
  }

  float away_at(Time time) const {
    if (kind != TouchKind::high_five || time >= near.full) return 1 - near.weight_at(time);
    // A slap gathers speed until it lands.
    return 1 - std::pow(progress(time, near.start, near.full), 4.0F);
  }

  void operator()(const Moment& moment, const BodyMask& mask, BodyPose& pose) const {
    const TouchManner& manner = touch_feel.manners[kind];
    const float arm = arm_length(moment.skeleton);
    const Rotation to_own = turn_about(Vector3::UnitY(), heading - moment.place.heading);
    const Vector3 palm = to_own * axes.palm;
    const Vector3 fingers = to_own * axes.fingers;
    const Vector3 goal =
        seen_from(moment.place, meeting + Vector3(0, pumping_at(moment.time), 0)) +
        palm * (manner.press * arm - stand_off) -
        away_at(moment.time) * arm * (manner.from_behind * fingers + manner.from_aside * palm);
    HandKey key{
        .offset = goal, .palm = palm, .fingers = fingers, .elbow = manner.elbow, .shape = manner.open};
    const float grip = gripping.weight_at(moment.time);
    for (std::size_t digit = 0; digit < key.shape.curl.size(); ++digit)
      key.shape.curl[digit] = std::lerp(manner.open.curl[digit], closed.curl[digit], grip);
    key.shape.spread = std::lerp(manner.open.spread, closed.spread, grip);
    key.shape.thumb_across = std::lerp(manner.open.thumb_across, closed.thumb_across, grip);

    BodyPose reached = pose;
    for_each_in(arm_mask(side), [&](Bap bap) { reached[bap] = 0; });
    place_palm(moment.skeleton, side, key, reached);
    const float share = raised.weight_at(moment.time);
    blend(pose, reached, mask, share);
    // The hand comes up close to its own body, and not through the partner's.
    const Bap elbow = on_side(side, Bap::l_elbow_flexion);
    if (kind == TouchKind::shoulder || kind == TouchKind::high_five)
      pose[elbow] +=
          std::sin(pi * share) * touch_feel.elbow_on_the_way * (1 - ease(pose[elbow] / radians(140)));
  }
};

/// Turns the hand of a giver or a taker as the thing's grip asks. Returns how far its palm is from the
/// meeting point.
float fit_to_gift(const TouchAction& touch, const Grip& grip, HandAxes& axes) {
  const bool is_on_top = grip.style == GripStyle::palm && !touch.leads;
  const float roll =
      std::min(supination_for(grip.style), touch_feel.most_palm_up) * (is_on_top ? -1.0F : 1.0F);
  axes.palm = turn_about(axes.fingers, -outward(touch.hand) * roll) * axes.palm;
  return grip.width / 2;
}

}  // namespace

Phases touch_phases(const TouchAction& touch) {
  const TouchManner& manner = touch_feel.manners[touch.kind];
  const Time reaching = from_seconds(manner.reaching / touch.speed);
  const Time stroke =
      std::max(touch.approach_length - scaled(reaching, touch_feel.overlap), Time()) + reaching;
  const Time relax = stroke + touch.hold.value_or(from_seconds(manner.holding / touch.speed));
  return {{Time(), stroke - scaled(reaching, 1 - touch_feel.ready), stroke, relax,
           relax + from_seconds(manner.leaving / touch.speed)}};
}

void add_touching(const Cue& cue, const Travel& travel, const PropSetting& setting, Layers& layers) {
  const auto& touch = std::get<TouchAction>(cue.action);
  const Skeleton& skeleton = setting.skeleton;
  const Program& program = setting.program;
  add_look(cue, {std::nullopt, touch.partner}, 1, cue.end, layers);
  if (touch.stays_seated) layers.looks.back().trunk_share = 0;
  const Time stroke = time_of(cue, Point::stroke);
  const Time relax = time_of(cue, Point::relax);
  const Time end = time_of(cue, Point::end);
  const Time start =
      std::max(cue.start, stroke - from_seconds(touch_feel.manners[touch.kind].reaching / touch.speed));
  if (start >= cue.end) return;

  const Fade bent{start, stroke, relax, end};
  if (touch.kind == TouchKind::hug) {
    add_hug(cue, travel, bent, setting, layers);
    return;
  }
  const Seating seating = setting.ground.seating_at(stroke);
  const Vector3 point = seen_from(travel.arrival, touch.meeting);
  add_stoop(cue, reaches_out(touch) ? stoop_for(touch.kind, skeleton, seating, touch.hand, point) : Stoop(),
            bent, layers);
  if (!reaches_out(touch)) return;

  const Skeleton other = skeleton_of(program.actors[touch.partner.index], program.library);
  const Prop* prop = touch.kind == TouchKind::give ? setting.prop(touch.prop) : nullptr;
  HandAxes axes = touch_axes(touch.kind, touch.hand, skeleton, other,
                             point + Vector3(0, 0, seating.depth * seat_distance(skeleton)));
  Vector3 meeting = touch.meeting;
  float stand_off = 0;
  if (prop != nullptr && prop->grip) {
    stand_off = fit_to_gift(touch, *prop->grip, axes);
    if (prop->grip->style == GripStyle::edge) {
      // It stays level, so the palms are at its edges, though they face partly up.
      const Vector3 across = Vector3(axes.palm.x(), 0, axes.palm.z()).normalized();
      meeting -= turn_about(Vector3::UnitY(), travel.arrival.heading) * across * std::exchange(stand_off, 0);
    }
  }
  const Time closing = from_seconds(touch_feel.closing / touch.speed);
  const Time leaving = end - relax;
  const TouchingHand hand{
      .kind = touch.kind,
      .side = touch.hand,
      .meeting = meeting,
      .axes = axes,
      .heading = travel.arrival.heading,
      .stand_off = stand_off,
      .pump = touch.kind == TouchKind::handshake
                  ? touch_feel.pump * std::min(arm_length(skeleton), arm_length(other))
                  : 0,
      .pump_period = from_seconds(touch_feel.pump_seconds / touch.speed),
      .closed = prop != nullptr ? touch_feel.manners[touch.kind].open : touch_feel.manners[touch.kind].closed,
      .raised = {start, start + scaled(stroke - start, 0.85), relax + leaving / 6, end},
      .near = {start + (stroke - start) / 2, stroke, relax, relax + leaving / 2},
      .gripping = {stroke - closing / 3, stroke + 2 * closing / 3, relax - closing / 2, relax + closing / 2}};
  layers.add({Level::cue, std::nextafter(cue.priority, HUGE_VAL)}, Fade::within(start, cue.end),
             cue.mask & arm_mask(touch.hand), hand);
}

}  // namespace troupe
