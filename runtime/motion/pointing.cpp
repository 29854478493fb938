#include "runtime/motion/pointing.h"

#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/body/kinematics.h"
#include "runtime/motion/bends.h"
#include "runtime/motion/gazing.h"

namespace troupe {
namespace {

struct PointingParameters {
  double raising = 0.68;  ///< Seconds.
  double holding = 0.9;
  double lowering = 0.72;
  double ready = 0.7;    ///< The share of the raising after which the hand is up.
  double overlap = 0.4;  ///< The share of the raising that a turn may overlap.
  float elbow = radians(16);
  float elbow_when_near = radians(95);
  float elbow_on_the_way = radians(48);
  float upper_arm_twist = radians(22);
  float forearm_twist = radians(38);
  float widest_look = radians(135);  ///< Past this bearing a look fades away.
};

constexpr PointingParameters pointing;

void aim_arm(const Moment& moment, Side side, const Vector3& target, BodyPose& pose) {
  const Skeleton& skeleton = moment.skeleton;
  const Joint shoulder = on_side(side, Joint::l_shoulder);
  const Joint finger = on_side(side, Joint::l_index3);
  for_each_in(arm_mask(side), [&](Bap bap) { pose[bap] = 0; });
  const Vector3 rough = target - frame_of(skeleton, pose, shoulder).position;
  const float nearness = 1 - ease_between(0.8F, 1.6F, rough.norm() / arm_length(skeleton));
  const float elbow = std::lerp(pointing.elbow, pointing.elbow_when_near, nearness);
  move_shoulder(side, radians(15) * ease_between(-0.3F, 1, rough.normalized().y()), radians(4), pose);
  add_mirrored(side, Bap::l_elbow_flexion, elbow, pose);
  // The wrist takes back part of the elbow's bend, so that the finger too points along the line.
  add_mirrored(side, Bap::l_wrist_pivot, -0.3F * elbow, pose);
  add_mirrored(side, Bap::l_wrist_flexion, -0.15F * elbow, pose);
  twist_forearm(side, pointing.forearm_twist, pose);
  shape_hand(side, pointing_hand(), pose);

  const JointFrame hanging = frame_of(skeleton, pose, shoulder);
  const Vector3 tip =
      carried_by(skeleton, finger, frame_of(skeleton, pose, finger), tip_of(skeleton, finger));
  const Rotation to_local = hanging.rotation.conjugate();
  const Vector3 line = to_local * (tip - hanging.position);
  // Swinging by way of a fixed direction gives the arm a twist that changes smoothly with the target.
  const Vector3 via(0.5F * outward(side), -0.3F, 0.8F);
  const Rotation twist = turn_about(line.normalized(), pointing.upper_arm_twist * outward(side));
  set_rotation(shoulder,
               turn_between(via, to_local * (target - hanging.position)) * turn_between(line, via) * twist,
               pose);
}

/// One who cannot turn the feet to what is behind, as the seated cannot, looks over the shoulder of the arm
/// that points.
Target look_of(const PointAction& point, Side side, const Skeleton& skeleton, const Placement& place) {
  const Vector3 target = seen_from(place, target_point(point.target, skeleton, place));
  if (std::abs(heading_of(on_floor(target))) <= pointing.widest_look) return point.target;
  const Vector2 spot = place.position + turned({0, on_floor(target).norm()},
                                               place.heading + outward(side) * pointing.widest_look);
  return {Vector3(spot.x(), target.y(), spot.y())};
}

}  // namespace

Phases pointing_phases(const PointAction& point, Time turning) {
  const Time raising = from_seconds(pointing.raising / point.speed);
  const Time raised = std::max(turning - scaled(raising, pointing.overlap), Time()) + raising;
  const Time relax = raised + point.hold.value_or(from_seconds(pointing.holding / point.speed));
  return {{Time(), raised - scaled(raising, 1 - pointing.ready), raised, relax,
           relax + from_seconds(pointing.lowering / point.speed)}};
}

Side pointing_side(const PointAction& point, const Skeleton& skeleton, const Placement& place) {
  constexpr float straight_ahead = 0.02F;
  const Vector3 target = seen_from(place, target_point(point.target, skeleton, place));
  return point.hand.value_or(target.x() > straight_ahead ? Side::left : Side::right);
}

void add_pointing(const Cue& cue, const Travel& travel, const Skeleton& skeleton, Layers& layers) {
  const auto& point = std::get<PointAction>(cue.action);
  const Side side = pointing_side(point, skeleton, travel.arrival);
  const Time stroke = time_of(cue, Point::stroke);
  const Fade raised{std::max(cue.start, stroke - from_seconds(pointing.raising / point.speed)), stroke,
                    time_of(cue, Point::relax), time_of(cue, Point::end)};
  const auto motion = [side, raised, target = point.target](const Moment& moment, const BodyMask& mask,
                                                            BodyPose& pose) {
    BodyPose aimed = pose;
    Vector3 aim = moment.sight_of(target);
    // Nobody points at a face.
    if (target.actor) aim.y() -= 0.2F * height_of(moment.cast[target.actor->index].skeleton);
    aim_arm(moment, side, aim, aimed);
    const float share = raised.weight_at(moment.time);
    blend(pose, aimed, mask, share);
    // The hand comes up close to the body, and is then thrust out.
    const float on_the_way = std::sin(pi * share) * (moment.time < raised.full ? 1.0F : 0.6F);
    const Bap elbow = on_side(side, Bap::l_elbow_flexion);
    pose[elbow] += on_the_way * pointing.elbow_on_the_way * (1 - ease(pose[elbow] / radians(140)));
  };
  if (raised.start < cue.end) {
    layers.add({Level::cue, cue.priority}, Fade::within(raised.start, cue.end), cue.mask & arm_mask(side),
               motion);
  }
  add_look(cue, look_of(point, side, skeleton, travel.arrival), point.speed,
           raised.release - (raised.release - stroke) / 4, layers);
}

}  // namespace troupe
