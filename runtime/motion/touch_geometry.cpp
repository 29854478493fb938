#include "runtime/motion/touch_geometry.h"

#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/body/kinematics.h"
#include "runtime/motion/bends.h"
#include "runtime/motion/obstruction.h"

namespace troupe {
namespace {

/// Lengths are shares of the arm's length, and heights count from the shoulder.
struct TouchBuild {
  float ahead;    ///< Of the feet, where the hand likes to be.
  float height;   ///< Likewise.
  float highest;  ///< Where the smaller body will still put it.
  float lowest;   ///< Below this the knees bend.
  float inward;   ///< Radians by which the hand points across the body.
  float droop;    ///< Radians by which it points down.
  float tilt;     ///< More of that, for each arm's length by which this body is the taller.
};

struct TouchGeometry {
  EnumArray<TouchKind, TouchBuild, 4> builds = {{{
      {0.72F, -0.66F, -0.16F, -0.85F, radians(16), radians(19), radians(17)},
      {0.62F, 0.42F, 0.62F, -0.3F, radians(12), radians(-86), radians(16)},
      {1.08F, 0, 0, -0.75F, radians(4), radians(-8), radians(12)},
      {0.8F, -0.56F, -0.16F, -0.85F, radians(8), 0, radians(8)},
  }}};
  float easy_reach = 1;  ///< From the shoulder to the palm.
  float full_reach = 1.08F;
  float crouch_share = 0.55F;   ///< Of the height that the hand lacks; bowing gives the rest.
  float deepest_crouch = 0.3F;  ///< A share of the leg's length.
  float room_to_bow = 0.2F;     ///< How much further off one stands, for each metre that the hand lacks.
  float room_for_hand = 0.25F;  ///< And for each metre by which the other arm, and so its hand, is longer.
  float closer = 0.75F;     ///< How much nearer one stands, for each metre that a shoulder is high or low.
  float least_gap = 0.07F;  ///< Metres between the two bodies.
  float least_bow = radians(3);
  float bow_with_crouch = radians(110);  ///< For each leg's length.
  float deepest_bow = radians(60);
  float hips_share = 0.55F;
  float hips_back = 0.2F;  ///< Leg's lengths for each radian of bow, which keeps the weight over the feet.
  float shoulder_lead = radians(9);
  float shoulder_flesh = 0.085F;  ///< Above the joint.
  float widest_tilt = radians(28);
};

constexpr TouchGeometry touch_geometry;

float shoulder_height(const Skeleton& skeleton) { return skeleton.centre[Joint::l_shoulder].y(); }

float meeting_height(TouchKind kind, const Skeleton& leader, const Skeleton& follower) {
  if (kind == TouchKind::shoulder)
    return shoulder_height(follower) + touch_geometry.shoulder_flesh * arm_length(follower);
  const auto at = [](const Skeleton& body, float share) {
    return shoulder_height(body) + share * arm_length(body);
  };
  const TouchBuild& build = touch_geometry.builds[kind];
  return std::min({(at(leader, build.height) + at(follower, build.height)) / 2, at(leader, build.highest),
                   at(follower, build.highest)});
}

/// By how many metres a height is too low for an upright body.
float lacking(TouchKind kind, const Skeleton& skeleton, float height) {
  return std::max(
      shoulder_height(skeleton) + touch_geometry.builds[kind].lowest * arm_length(skeleton) - height, 0.0F);
}

float room_ahead(TouchKind kind, const Skeleton& own, const Skeleton& other, float height) {
  const float usual = touch_geometry.builds[kind].ahead * arm_length(own);
  if (kind == TouchKind::shoulder) {
    const float off_level = std::max(lacking(kind, own, height), height - shoulder_height(own));
    return std::max(usual - touch_geometry.closer * std::min(off_level, usual / 4),
                    body_radius(own) + body_radius(other) + touch_geometry.least_gap);
  }
  return usual + touch_geometry.room_to_bow * lacking(kind, own, height) +
         touch_geometry.room_for_hand * std::max(arm_length(other) - arm_length(own), 0.0F);
}

}  // namespace

float touch_distance(TouchKind kind, const Skeleton& leader, const Skeleton& follower) {
  const float height = meeting_height(kind, leader, follower);
  return room_ahead(kind, leader, follower, height) +
         (kind == TouchKind::shoulder ? 0 : room_ahead(kind, follower, leader, height));
}

Vector3 meeting_point(TouchKind kind, Side hand, const Toucher& leader, const Toucher& follower) {
  const float height = meeting_height(kind, leader.skeleton, follower.skeleton);
  Vector2 point;
  if (kind == TouchKind::shoulder) {
    const Vector2 shoulder = on_floor(follower.skeleton.centre[on_side(opposite(hand), Joint::l_shoulder)]);
    const Vector2 top(0.92F * shoulder.x(), shoulder.y() + 0.05F * arm_length(follower.skeleton));
    point = follower.place.position + turned(top, follower.place.heading);
  } else {
    const float share = room_ahead(kind, leader.skeleton, follower.skeleton, height) /
                        touch_distance(kind, leader.skeleton, follower.skeleton);
    point = between(leader.place, follower.place, share).position;
  }
  return {point.x(), height, point.y()};
}

Stoop stoop_for(TouchKind kind, const Skeleton& skeleton, Side hand, const Vector3& point) {
  const TouchGeometry& rule = touch_geometry;
  const float leg = leg_length(skeleton);
  Stoop stoop{std::min(rule.crouch_share * lacking(kind, skeleton, point.y()), rule.deepest_crouch * leg), 0,
              -outward(hand) * rule.shoulder_lead};
  Stoop nearest;
  float least = std::numeric_limits<float>::max();
  const float first = rule.least_bow + rule.bow_with_crouch * stoop.crouch / leg;
  for (int more = 0; least > rule.easy_reach; ++more) {
    stoop.bow = first + radians(static_cast<float>(more));
    if (stoop.bow > rule.deepest_bow) break;
    BodyPose pose{};
    take_stoop(skeleton, stoop, pose);
    const float span = (point - frame_of(skeleton, pose, on_side(hand, Joint::l_shoulder)).position).norm() /
                       arm_length(skeleton);
    if (span >= least) break;
    least = span;
    nearest = stoop;
  }
  nearest.reaches = least <= rule.full_reach;
  return nearest;
}

void take_stoop(const Skeleton& skeleton, const Stoop& stoop, BodyPose& pose) {
  for_each_in(root_mask() | spine_mask(), [&](Bap bap) { pose[bap] = 0; });
  pose[Bap::root_vertical] = -stoop.crouch;
  pose[Bap::root_frontal] = -touch_geometry.hips_back * leg_length(skeleton) * stoop.bow;
  bend_root({touch_geometry.hips_share * stoop.bow}, pose);
  bend_spine({(1 - touch_geometry.hips_share) * stoop.bow, stoop.turn}, pose);
}

HandAxes touch_axes(TouchKind kind, Side hand, const Skeleton& own, const Skeleton& other,
                    const Vector3& point) {
  const TouchBuild& build = touch_geometry.builds[kind];
  const float taller =
      2 * (shoulder_height(own) - shoulder_height(other)) / (arm_length(own) + arm_length(other));
  const float tilt = std::clamp(build.tilt * taller, -touch_geometry.widest_tilt, touch_geometry.widest_tilt);
  const bool on_edge = kind == TouchKind::handshake || kind == TouchKind::give;
  const float bearing = kind == TouchKind::shoulder ? 0 : heading_of(on_floor(point));
  const Rotation turn = turn_about(Vector3::UnitY(), bearing - outward(hand) * build.inward) *
                        turn_about(Vector3::UnitX(), build.droop + tilt);
  return {turn * (on_edge ? Vector3(-outward(hand), 0, 0) : Vector3(0, -1, 0)), turn * Vector3::UnitZ()};
}

}  // namespace troupe
