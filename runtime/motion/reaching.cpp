#include "runtime/motion/reaching.h"

#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/motion/bends.h"
#include "runtime/motion/hand_placing.h"
#include "runtime/motion/sitting.h"

namespace troupe {
namespace {

/// Lengths are shares of the arm's length.
struct ReachingParameters {
  float easy_reach = 1;  ///< From the shoulder to the palm.
  float full_reach = 1.08F;
  float crouch_share = 0.55F;   ///< Of the height that the hand lacks; bowing gives the rest.
  float squatting = 0.2F;       ///< More of that, near the floor.
  float room_to_reach = 0.55F;  ///< How much lower the shoulder goes, so that the arm can reach ahead.
  float least_bow = radians(3);
  float bow_with_crouch = radians(110);  ///< For each leg's length.
  float deepest_seated_bow = radians(50);
  float hips_share = 0.55F;
  float hips_back = 0.2F;    ///< Leg's lengths for each radian of bow, which keeps the weight over the feet.
  float longest_leg = 2.2F;  ///< In lengths of the trunk. A shorter trunk has less weight to balance.
  float shoulder_lead = radians(9);
  float seated_turn_share = 0.55F;    ///< Of the bearing, for a reach across the body.
  float own_side_turn_share = 0.15F;  ///< More would take the reaching shoulder away.
  float widest_seated_bearing = radians(105);
  float sideways_share = 0.9F;  ///< Of a seated bow.
  float arc = 0.13F;
};

constexpr ReachingParameters reaching;

float trunk_of(const Skeleton& skeleton) {
  return skeleton.centre[Joint::l_shoulder].y() - skeleton.centre[Joint::l_hip].y();
}

}  // namespace

float height_lacking(const Skeleton& skeleton, const Stooping& manner, float height) {
  return std::max(skeleton.centre[Joint::l_shoulder].y() + manner.lowest * arm_length(skeleton) - height,
                  0.0F);
}

Stoop stoop_for(const Skeleton& skeleton, const Seating& seating, const Stooping& manner, Side hand,
                const Vector3& point) {
  const bool is_seated = seating.depth > 0;
  const float leg = leg_length(skeleton);
  const float lacking = height_lacking(skeleton, manner, point.y());
  const float bearing = is_seated ? heading_of(on_floor(point) + Vector2(0, seat_distance(skeleton))) : 0;
  const float turn_share =
      outward(hand) * bearing > 0 ? reaching.own_side_turn_share : reaching.seated_turn_share;
  Stoop stoop{.turn = turn_share * bearing - outward(hand) * reaching.shoulder_lead};
  const float usual_crouch =
      reaching.crouch_share * lacking * (1 + reaching.squatting * ease_between(0.7F, 1, lacking / leg));
  // A bow gives an avatar with a very short trunk no reach, so its knees bring the shoulder down to the
  // thing.
  const float shortness = std::clamp(leg / (reaching.longest_leg * trunk_of(skeleton)) - 1, 0.0F, 1.0F);
  const float knees_alone = lacking + std::min(lacking, reaching.room_to_reach * arm_length(skeleton));
  if (!is_seated)
    stoop.crouch = std::min(std::lerp(usual_crouch, knees_alone, shortness), manner.deepest_crouch * leg);
  Stoop nearest;
  float least = std::numeric_limits<float>::max();
  const float first =
      std::min(reaching.least_bow + reaching.bow_with_crouch * stoop.crouch / leg, manner.deepest_bow);
  for (int more = 0; least > reaching.easy_reach; ++more) {
    const float bow = first + radians(static_cast<float>(more));
    if (bow > (is_seated ? reaching.deepest_seated_bow : manner.deepest_bow)) break;
    stoop.bow = bow * std::max(std::cos(bearing), 0.0F);
    stoop.lean = reaching.sideways_share * bow * std::sin(bearing);
    const Vector3 shoulder =
        frame_of(skeleton, stooped_pose(skeleton, seating, stoop), on_side(hand, Joint::l_shoulder)).position;
    const float span = (point - shoulder).norm() / arm_length(skeleton);
    if (span >= least) break;
    least = span;
    nearest = stoop;
  }
  nearest.reaches = least <= reaching.full_reach && std::abs(bearing) <= reaching.widest_seated_bearing;
  return nearest;
}

void take_stoop(const Skeleton& skeleton, const Stoop& stoop, BodyPose& pose) {
  for_each_in(root_mask() | spine_mask(), [&](Bap bap) { pose[bap] = 0; });
  pose[Bap::root_vertical] = -stoop.crouch;
  pose[Bap::root_frontal] = -reaching.hips_back *
                            std::min(leg_length(skeleton), reaching.longest_leg * trunk_of(skeleton)) *
                            stoop.bow;
  bend_root({reaching.hips_share * stoop.bow}, pose);
  bend_spine({(1 - reaching.hips_share) * stoop.bow, stoop.turn, stoop.lean}, pose);
}

BodyPose stooped_pose(const Skeleton& skeleton, const Seating& seating, const Stoop& stoop) {
  BodyPose pose{};
  take_stoop(skeleton, stoop, pose);
  lower_onto_seat(skeleton, seating, pose);
  return pose;
}

Rotation supinated(Side side, float angle) { return turn_about(Vector3::UnitZ(), -outward(side) * angle); }

JointFrame hand_frame(const Skeleton& skeleton, const BodyPose& pose, Side side) {
  const JointFrame wrist = frame_of(skeleton, pose, on_side(side, Joint::l_wrist));
  // In the wrist's frame the fingers point down, and the thumb's side is forward.
  return {wrist.position + wrist.rotation * palm_offset(skeleton, side),
          wrist.rotation * turn_about(Vector3::UnitX(), pi / 2)};
}

void put_hand(const Skeleton& skeleton, Side side, const HandGoal& goal, BodyPose& pose) {
  for_each_in(arm_mask(side), [&](Bap bap) { pose[bap] = 0; });
  place_palm(skeleton, side,
             {.offset = goal.palm,
              .palm = goal.frame * Vector3(-outward(side), 0, 0),
              .fingers = goal.frame * Vector3::UnitZ(),
              .elbow = goal.elbow,
              .shape = goal.shape},
             pose);
}

void reach_toward(const Skeleton& skeleton, Side side, const HandGoal& goal, float share, BodyPose& pose) {
  if (share <= 0) return;
  const JointFrame from = hand_frame(skeleton, pose, side);
  HandGoal on_the_way{from.position + share * (goal.palm - from.position),
                      from.rotation.slerp(share, goal.frame), goal.shape, share * goal.elbow};
  // It rises early and comes down late, and so clears the edge of a table.
  const float rise = goal.palm.y() - from.position.y();
  on_the_way.palm.y() +=
      (0.9F * std::abs(rise) + 4 * reaching.arc * arm_length(skeleton)) * share * (1 - share);
  BodyPose reached = pose;
  put_hand(skeleton, side, on_the_way, reached);
  blend(pose, reached, arm_mask(side), ease(2.5F * share));
}

}  // namespace troupe
