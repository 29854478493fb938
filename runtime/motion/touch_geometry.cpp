#include "runtime/motion/touch_geometry.h"

#include "runtime/motion/lying.h"
#include "runtime/motion/obstruction.h"
#include "runtime/motion/sitting.h"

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
  EnumArray<TouchKind, TouchBuild, 5> builds = {{{
      {0.72F, -0.66F, -0.16F, -0.85F, radians(16), radians(19), radians(17)},
      {0.62F, 0.42F, 0.62F, -0.3F, radians(12), radians(-86), radians(16)},
      {1.08F, 0, 0, -0.75F, radians(4), radians(-8), radians(12)},
      {0.8F, -0.56F, -0.16F, -0.85F, radians(8), 0, radians(8)},
      {0.3F, -0.3F, 0, -2, 0, 0, 0},
  }}};
  float room_to_bow = 0.2F;     ///< How much further off one stands, for each metre that the hand lacks.
  float room_for_hand = 0.25F;  ///< And for each metre by which the other arm, and so its hand, is longer.
  float closer = 0.75F;     ///< How much nearer one stands, for each metre that a shoulder is high or low.
  float least_gap = 0.07F;  ///< Metres between the two bodies.
  float shoulder_flesh = 0.085F;  ///< Above the joint.
  float before_sitters = 0.6F;    ///< How far ahead of two who sit side by side their hands meet.
  float lying_shoulder = 0.66F;   ///< Above the bed, as a share of the height of the eyes.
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

float lacking(TouchKind kind, const Skeleton& skeleton, float height) {
  return height_lacking(skeleton, {touch_geometry.builds[kind].lowest}, height);
}

Vector2 hips_of(const Toucher& body) {
  return body.place.position -
         turned({0, body.seating.depth * seat_distance(body.skeleton)}, body.place.heading);
}

/// The front of the shoulder that is nearer to a point.
Vector3 shoulder_when_lying(const Toucher& body, const Vector2& from) {
  const Vector3 eyes = eyes_when_lying(body.skeleton, body.seating, body.place);
  const float feet = body.seating.berth.value_or(body.place).heading;
  const Vector3& shoulder = body.skeleton.centre[Joint::l_shoulder];
  const float side = turned(from - on_floor(eyes), -feet).x() > 0 ? 1 : -1;
  const Vector2 spot =
      on_floor(eyes) +
      turned({0.8F * side * shoulder.x(), body.skeleton.centre[Joint::l_eyeball_joint].y() - shoulder.y()},
             feet);
  return {spot.x(), std::lerp(body.seating.seat_height, eyes.y(), touch_geometry.lying_shoulder), spot.y()};
}

float room_ahead(TouchKind kind, const Skeleton& own, const Skeleton& other, float height) {
  const float usual = touch_geometry.builds[kind].ahead * arm_length(own);
  if (kind == TouchKind::hug) return body_radius(own) + touch_geometry.least_gap / 2;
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

Vector3 seated_meeting_point(TouchKind kind, const Toucher& leader, const Toucher& follower, float share) {
  if (follower.seating.recline > 0) return shoulder_when_lying(follower, leader.place.position);
  if (kind == TouchKind::shoulder) {
    const Skeleton& skeleton = follower.skeleton;
    const Side nearer = turned(hips_of(leader) - hips_of(follower), -follower.place.heading).x() > 0
                            ? Side::left
                            : Side::right;
    const Vector3 joint =
        frame_of(skeleton, stooped_pose(skeleton, follower.seating, {}), on_side(nearer, Joint::l_shoulder))
            .position;
    const Vector2 top =
        follower.place.position + turned({0.92F * joint.x(), joint.z()}, follower.place.heading);
    return {top.x(), joint.y() + touch_geometry.shoulder_flesh * arm_length(skeleton), top.y()};
  }
  const TouchBuild& build = touch_geometry.builds[kind];
  const auto at = [](const Toucher& body, float arms) {
    return shoulder_height(body.skeleton) - seated_drop(body.skeleton, body.seating) +
           arms * arm_length(body.skeleton);
  };
  const float height = std::min({(at(leader, build.height) + at(follower, build.height)) / 2,
                                 at(leader, build.highest), at(follower, build.highest)});
  Vector2 point = hips_of(leader) + share * (hips_of(follower) - hips_of(leader));
  if (leader.seating.depth > 0 && follower.seating.depth > 0) {
    const Vector2 ahead = (turned({0, 1}, leader.place.heading) + turned({0, 1}, follower.place.heading)) / 2;
    point += ahead * ahead.squaredNorm() * touch_geometry.before_sitters * arm_length(leader.skeleton);
  }
  return {point.x(), height, point.y()};
}

Stoop stoop_for(TouchKind kind, const Skeleton& skeleton, const Seating& seating, Side hand,
                const Vector3& point) {
  return stoop_for(skeleton, seating, {touch_geometry.builds[kind].lowest}, hand, point);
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
