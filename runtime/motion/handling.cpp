#include "runtime/motion/handling.h"

#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/motion/feet.h"
#include "runtime/motion/gazing.h"
#include "runtime/motion/sitting.h"
#include "runtime/motion/stowing.h"
#include "runtime/scenery/prop_pose.h"

namespace troupe {
namespace {

/// Times are seconds, and lengths metres.
struct HandlingFeel {
  double reaching = 0.8;
  double getting_down = 0.45;  ///< More, for the floor.
  double grasping = 0.2;
  double swinging = 0.7;
  double overlap = 0.5;  ///< The share of the reaching that the last step may overlap.
  float low = 0.3F;
  float flat_below = 0.04F;  ///< A grip as low as this leaves no room for a hand beside it.
  float in_from_edge = 0.04F;
  float narrowest_leaf = 0.3F;
  float push = 0.3F;  ///< The share of a leaf's swing that the hand goes with it.
  float fingers_inward = radians(14);
  float palm_down = radians(82);
  float into_pocket = radians(72);  ///< How far the fingers point down, for one who stands.
};

constexpr HandlingFeel handling_feel;

bool lifts(const HandleAction& handle) {
  return handle.kind == Handling::take || handle.kind == Handling::put;
}

Time reaching_time(const HandleAction& handle) {
  const bool is_low = lifts(handle) && handle.position.y() < handling_feel.low;
  return from_seconds((handling_feel.reaching + (is_low ? handling_feel.getting_down : 0)) / handle.speed);
}

bool is_from_above(const HandleAction& handle, const Prop& prop) {
  if (!lifts(handle) || !prop.grip) return !has_leaf(prop);
  return prop.grip->style == GripStyle::edge || prop.grip->style == GripStyle::palm ||
         (prop.grip->style == GripStyle::side && prop.grip->middle.y() < handling_feel.flat_below);
}

Vector3 contact_for_lifting(const HandleAction& handle, const Prop& prop, float heading) {
  const Grip& grip = *prop.grip;
  const Vector3 middle = point_in(resting_pose(prop, handle.position, handle.heading, 0).frame, grip.middle);
  const Vector3 aside = turn_about(Vector3::UnitY(), heading) * Vector3(outward(handle.hand), 0, 0);
  if (!is_from_above(handle, prop)) return middle + aside * grip.width / 2;
  const float off_middle =
      grip.style == GripStyle::edge ? on_floor(prop.size).minCoeff() / 2 - handling_feel.in_from_edge : 0;
  return middle + aside * std::max(off_middle, 0.0F) + Vector3(0, grip.middle.y(), 0);
}

/// Where the hands work at a thing that stays where it is.
Vector3 contact_for_work(const HandleAction& handle, const Prop& prop, const Skeleton& skeleton) {
  const JointFrame frame = resting_pose(prop, handle.position, handle.heading, 0).frame;
  const float shoulder = skeleton.centre[Joint::l_shoulder].y();
  if (prop.grip) return point_in(frame, {0, std::min(prop.size.y(), 0.05F), prop.size.z() / 5});
  if (!prop.page) {
    Vector3 point = point_in(frame, {0, prop.size.y() + 0.04F, prop.size.z() / 4});
    if (point.y() > shoulder)
      point = point_in(frame, {0, 0.8F * shoulder - frame.position.y(), prop.size.z() / 2 + 0.04F});
    return point;
  }
  // Toward one side, so that the page can be seen past the writer.
  Vector3 point =
      point_in(frame, prop.page->middle + prop.page->rotation * Vector3(-prop.page->size.x() / 4, 0, 0.07F));
  point.y() =
      std::clamp(shoulder, point.y() - 0.45F * prop.page->size.y(), point.y() + 0.45F * prop.page->size.y());
  return point;
}

/// One hand's way to a prop and back.
struct HandlingHand {
  HandleAction handle;
  const Prop* prop;
  float heading;
  Rotation frame;  ///< In the world.
  Fade reached;
  Interval swing;

  void operator()(const Moment& moment, const BodyMask& /*mask*/, BodyPose& pose) const {
    const float along = ease(progress(moment.time, swing.start, swing.end));
    const Vector3 contact = contact_of(handle, *prop, moment.skeleton, heading,
                                       has_leaf(*prop) ? std::min(along, 2 * handling_feel.push) : along);
    const float curl = prop->hinge && !lifts(handle) ? 0.3F : 0.05F;
    const HandGoal goal{seen_from(moment.place, contact),
                        turn_about(Vector3::UnitY(), -moment.place.heading) * frame,
                        {{0, curl, curl, curl, curl}, 0.35F, 0},
                        6};
    reach_toward(moment.skeleton, handle.hand, goal, reached.weight_at(moment.time), pose);
  }
};

/// The fingers follow the arm downward, as far as the thing and what it is on allow.
Rotation hand_frame_for(const HandleAction& handle, const Prop& prop, const Vector3& from_shoulder) {
  const float droop = std::max(std::atan2(-from_shoulder.y(), on_floor(from_shoulder).norm()), 0.0F);
  const bool hangs = lifts(handle) && prop.grip && prop.grip->style == GripStyle::handle;
  const bool from_above = is_from_above(handle, prop);
  const float share = hangs ? 1 : from_above ? 0.08F : 0.2F;
  return turn_about(Vector3::UnitY(), heading_of(on_floor(from_shoulder) + Vector2(0, 0.2F)) -
                                          outward(handle.hand) * handling_feel.fingers_inward) *
         turn_about(Vector3::UnitX(), share * droop) *
         supinated(handle.hand, from_above ? -handling_feel.palm_down : 0);
}

}  // namespace

Phases handling_phases(const HandleAction& handle) {
  if (handle.is_needless) return {};
  const Time approach = handle.approach_length;
  if (handle.kind == Handling::attend) return {{Time(), Time(), approach, approach, approach}};
  const Time reaching = reaching_time(handle);
  const Time ready = std::max(approach - scaled(reaching, handling_feel.overlap), Time());
  const Time stroke = ready + reaching;
  const Time relax =
      stroke + from_seconds((lifts(handle) ? handling_feel.grasping : handling_feel.swinging) / handle.speed);
  return {{Time(), ready, stroke, relax, relax + scaled(reaching, lifts(handle) ? 0.9 : 0.6)}};
}

Interval settling_of(const Cue& cue) {
  const Handling kind = std::get<HandleAction>(cue.action).kind;
  if (kind == Handling::take) return {time_of(cue, Point::relax), time_of(cue, Point::end)};
  if (kind == Handling::put) return {time_of(cue, Point::ready), time_of(cue, Point::stroke)};
  return {time_of(cue, Point::stroke), time_of(cue, Point::relax)};
}

bool has_leaf(const Prop& prop) {
  return prop.hinge && std::abs(prop.hinge->axis.y()) > 0.9F &&
         on_floor(prop.hinge->handle - prop.hinge->point).norm() > handling_feel.narrowest_leaf;
}

Vector3 contact_of(const HandleAction& handle, const Prop& prop, const Skeleton& skeleton, float heading,
                   float along) {
  if (handle.onto == pocket_name) return handle.position;
  if (lifts(handle) && prop.grip) return contact_for_lifting(handle, prop, heading);
  if (handle.kind == Handling::attend) return contact_for_work(handle, prop, skeleton);
  const PropPose pose =
      resting_pose(prop, handle.position, handle.heading, handle.kind == Handling::close ? 1 - along : along);
  if (prop.hinge) return point_in(swung_frame(prop, pose), prop.hinge->handle);
  // A chair is taken by the top of its back, at the end nearer the hand.
  const float side = std::sin(heading - handle.heading) > 0 ? -1 : 1;
  const auto top = std::ranges::max_element(
      prop.structure.solids, {}, [](const Solid& each) { return each.centre.y() + each.half_size.y(); });
  const float back = top != prop.structure.solids.end()
                         ? (top->centre + top->rotation * Vector3(0, top->half_size.y(), 0)).z()
                         : 0;
  return point_in(pose.frame, {0.3F * side * prop.size.x(), prop.size.y() + 0.035F, back});
}

float hardest_moment(const HandleAction& handle, const Prop& prop) {
  return lifts(handle) || has_leaf(prop) ? 0 : 0.5F;
}

void add_stoop(const Cue& cue, const Stoop& stoop, const Fade& bent, Layers& layers) {
  // An average with a gesture of the same priority would take the hand off its mark.
  const Rank rank{Level::cue, std::nextafter(cue.priority, HUGE_VAL)};
  layers.add(rank, is_cut(cue) ? Fade::within(bent.start, cue.end, bent.full - bent.start) : bent,
             cue.mask & (root_mask() | spine_mask()),
             [stoop](const Moment& moment, const BodyMask&, BodyPose& pose) {
               take_stoop(moment.skeleton, stoop, pose);
             });
  plant_feet(rank, Fade::within(bent.start, cue.end, (bent.full - bent.start) / 8), cue.mask, layers);
  // A free arm hangs plumb, beneath every cue.
  layers.add({Level::held, -HUGE_VAL},
             is_cut(cue) ? Fade::within(bent.start, cue.end, bent.full - bent.start) : bent,
             cue.mask & mask_of({Bap::l_shoulder_flexion, Bap::r_shoulder_flexion}),
             [stoop](const Moment& moment, const BodyMask& mask, BodyPose& pose) {
               const float standing = 1 - moment.ground.seating_at(moment.time).depth;
               for_each_in(mask, [&](Bap bap) { pose[bap] += 0.7F * stoop.bow * standing; });
             });
}

void add_handling(const Cue& cue, const Travel& travel, const PropSetting& setting, Layers& layers) {
  const auto& handle = std::get<HandleAction>(cue.action);
  const Prop* prop = setting.prop(handle.prop);
  const Time ready = time_of(cue, Point::ready);
  const Time stroke = time_of(cue, Point::stroke);
  if (prop == nullptr || handle.is_needless || handle.kind == Handling::attend || ready >= cue.end) return;
  // What is held opens in the hand.
  if (!lifts(handle) && setting.holding(*prop, stroke) != nullptr) return;
  const Skeleton& skeleton = setting.skeleton;
  const Placement& place = travel.arrival;
  const Seating seating = setting.ground.seating_at(stroke);
  const Vector3 contact = contact_of(handle, *prop, skeleton, place.heading, hardest_moment(handle, *prop));
  const Vector3 point = seen_from(place, contact);
  const Stoop stoop = stoop_for(skeleton, seating, stooping_for_things, handle.hand, point);
  Fade reached{ready, stroke, time_of(cue, Point::relax), time_of(cue, Point::end)};
  if (!lifts(handle) && has_leaf(*prop))
    reached.release = stroke + scaled(reached.release - stroke, handling_feel.push);
  const auto add_hand = [&](const Rotation& own_frame) {
    layers.add({Level::cue, std::nextafter(cue.priority, HUGE_VAL)},
               is_cut(cue) ? Fade::within(ready, cue.end) : Fade{ready, ready, cue.end, cue.end},
               cue.mask & arm_mask(handle.hand),
               HandlingHand{handle,
                            prop,
                            place.heading,
                            turn_about(Vector3::UnitY(), place.heading) * own_frame,
                            reached,
                            {stroke, time_of(cue, Point::relax)}});
  };
  // Nobody bends to a pocket, or looks at it.
  if (handle.onto == pocket_name) {
    add_hand(turn_about(Vector3::UnitX(), handling_feel.into_pocket * (1 - 0.7F * seating.depth)));
    return;
  }
  add_stoop(cue, stoop, reached, layers);

  Cue looking = cue;
  looking.start = std::max(cue.start, ready - (stroke - ready) / 2);
  add_look(looking, {contact}, 1.3 * handle.speed, reached.release, layers);
  layers.looks.back().trunk_share = 0;

  const Vector3 shoulder =
      frame_of(skeleton, stooped_pose(skeleton, seating, stoop), on_side(handle.hand, Joint::l_shoulder))
          .position;
  add_hand(hand_frame_for(handle, *prop, point - shoulder));
}

}  // namespace troupe
