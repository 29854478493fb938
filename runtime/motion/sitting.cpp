#include "runtime/motion/sitting.h"

#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/motion/bends.h"
#include "runtime/motion/feet.h"
#include "runtime/motion/hand_placing.h"
#include "runtime/motion/idle.h"
#include "runtime/motion/tables.h"

namespace troupe {
namespace {

struct SittingParameters {
  float steps = 2.8F;        ///< The time that a change takes, in steps of the gait.
  float flesh = 0.115F;      ///< From the hip joint down to the seat, as a share of the leg's length.
  float seat_back = 0.84F;   ///< From the ankles to the hips, as a share of the thigh's length.
  float lowest_seat = 0.8F;  ///< With the feet on the floor, as shares of the height that fits.
  float highest_seat = 1.2F;
  float flat_footed_seat = 1.05F;
  float hips_lean = radians(30);
  float spine_lean = radians(14);
  float reclining_steps = 3.4F;
  float least_feet_ahead = 0.33F;    ///< Metres.
  float kneeling_height = 0.96F;     ///< Of the hip joint over the knee, as a share of the thigh's length.
  float knee_flesh = 0.06F;          ///< A share of the leg's length, as are the next two.
  float kneeling_foot_back = 0.44F;  ///< From the knee.
  float kneeling_ankle_lift = 0.1F;
  float kneeling_foot_pitch = radians(62);
};

constexpr SittingParameters sitting;

/// The height of a seat that leaves the thighs level and the feet on the floor.
float fitting_seat(const Skeleton& skeleton) {
  return skeleton.centre[Joint::l_knee].y() + (0.05F - sitting.flesh) * leg_length(skeleton);
}

bool is_on_floor(const SitAction& sit) { return sit.stance == Stance::lie && sit.seat.empty(); }

float seat_height_for(const SitAction& sit, const Skeleton& skeleton) {
  if (is_on_floor(sit)) return 0;
  if (sit.stance == Stance::kneel) {
    return sitting.kneeling_height * (skeleton.centre[Joint::l_hip] - skeleton.centre[Joint::l_knee]).norm() +
           (sitting.knee_flesh - sitting.flesh) * leg_length(skeleton);
  }
  const float fitting = fitting_seat(skeleton);
  // A stool is made to fit, but a real seat is as high as it is.
  return std::clamp(sit.seat_height.value_or(fitting), sitting.lowest_seat * fitting,
                    sit.seat.empty() ? sitting.highest_seat * fitting : HUGE_VALF);
}

SeatChange waited_for(SeatChange change, Journey& journey) {
  journey.wait(change.end - change.start);
  return change;
}

SeatChange reclining(SeatChange seated, float from, float to, const Gait& gait, Journey& journey) {
  seated.start = journey.now();
  seated.end = seated.start + from_seconds(sitting.reclining_steps * gait.step_seconds);
  seated.from = from;
  seated.to = to;
  return waited_for(std::move(seated), journey);
}

}  // namespace

SeatChange seat_change(const Skeleton& skeleton, const Gait& gait, Time start, const Seating& now,
                       const SitAction* sit) {
  const float to = sit != nullptr ? 1 : 0;
  const float height = sit != nullptr && now.depth == 0 ? seat_height_for(*sit, skeleton) : now.seat_height;
  const float share = std::max(std::abs(to - now.depth), 0.4F);
  return {start, start + from_seconds(sitting.steps * gait.step_seconds * share), now.depth, to, height};
}

std::vector<SeatChange> sit_up(const Gait& gait, const GroundTrack& ground, Journey& journey) {
  const Time start = journey.route().start;
  const float recline = ground.seating_at(start).recline;
  if (recline == 0) return {};
  return {reclining(*ground.seat_change_at(start), 1 + recline, 1, gait, journey)};
}

std::vector<SeatChange> get_up(const Skeleton& skeleton, const Gait& gait, const GroundTrack& ground,
                               Journey& journey) {
  const Seating seating = ground.seating_at(journey.route().start);
  if (seating.depth == 0) return {};
  const SeatChange& down = *ground.seat_change_at(journey.route().start);
  std::vector<SeatChange> changes = sit_up(gait, ground, journey);
  // It is measured back from the table, as it is for one who starts there, so that a live stage may fold the
  // sitting down away.
  const float drawn_in = down.sit.tuck - seating.tuck_left;
  const Vector2 stood = journey.place().position - turned({0, drawn_in}, journey.place().heading);
  if (drawn_in >= Journey::same_place) journey.shuffle(stood);
  SeatChange& rising =
      changes.emplace_back(waited_for(seat_change(skeleton, gait, journey.now(), seating, nullptr), journey));
  rising.sit = down.sit;
  rising.stood = stood;
  return changes;
}

std::vector<SeatChange> get_down(const SitAction& sit, const Skeleton& skeleton, const Gait& gait,
                                 const GroundTrack& ground, Journey& journey) {
  Seating seating = ground.seating_at(journey.route().start);
  const SeatChange* before = seating.depth > 0 ? ground.seat_change_at(journey.route().start) : nullptr;
  std::vector<SeatChange> changes;
  if (before != nullptr && ((before->sit.stance == Stance::kneel) != (sit.stance == Stance::kneel) ||
                            is_on_floor(before->sit) != is_on_floor(sit))) {
    changes = get_up(skeleton, gait, ground, journey);
    seating = {};
  }
  SeatChange seated = before != nullptr && seating.depth == 1
                          ? *before
                          : seat_change(skeleton, gait, journey.now(), seating, &sit);
  if (seating.depth < 1) {
    seated.sit = sit;
    seated.stood = journey.place().position;
    changes.push_back(waited_for(seated, journey));
    if (sit.tuck > 0) journey.shuffle(seated.stood + turned({0, sit.tuck}, journey.place().heading));
  }
  const float recline = sit.stance == Stance::lie ? 1 : 0;
  if (sit.stance == Stance::lie) seated.sit = sit;
  if (seating.recline != recline)
    changes.push_back(reclining(seated, 1 + seating.recline, 1 + recline, gait, journey));
  return changes;
}

SeatChange seated_from_start(const SitAction& sit, const Skeleton& skeleton, const Placement& start) {
  // Before any cue can start, so that the first finds the actor seated.
  constexpr Time long_ago = Time::min() / 2;
  const float level = sit.stance == Stance::lie ? 2 : 1;
  return {long_ago,
          long_ago,
          level,
          level,
          seat_height_for(sit, skeleton),
          sit,
          start.position - turned({0, sit.tuck}, start.heading)};
}

float feet_ahead_of_seat(const Skeleton& skeleton) {
  return std::max(seat_distance(skeleton), sitting.least_feet_ahead);
}

void lift_heel(const Skeleton& skeleton, const Seating& seating, FootPose& foot) {
  if (seating.stance == Stance::kneel || dangle_of(skeleton, {1, 0, seating.seat_height}) > 0) return;
  const float lift = std::max(seating.seat_height - sitting.flat_footed_seat * fitting_seat(skeleton), 0.0F) *
                     ease_between(0.6F, 1, seating.depth);
  const Vector3 to_ball = skeleton.centre[Joint::l_metatarsal] - skeleton.centre[Joint::l_ankle];
  const float pitch = std::asin(std::min(lift / to_ball.norm(), 0.6F));
  const Rotation heading = turn_about(Vector3::UnitY(), foot.heading);
  foot.ankle += heading * (to_ball - turn_about(Vector3::UnitX(), pitch) * to_ball);
  foot.pitch -= pitch;
  foot.toes += pitch;
}

void kneel_on(const Skeleton& skeleton, const Seating& seating, FootPose& foot) {
  const float leg = leg_length(skeleton);
  const float back = ease_between(0.04F, 0.5F, seating.depth);
  foot.ankle.z() -= back * (seat_distance(skeleton) + sitting.kneeling_foot_back * leg);
  foot.ankle.y() += sitting.kneeling_ankle_lift * leg * (back + 0.7F * bump(seating.depth / 0.54F));
  foot.pitch -= back * sitting.kneeling_foot_pitch;
  foot.toes += back * sitting.kneeling_foot_pitch;
}

float seat_distance(const Skeleton& skeleton) {
  return sitting.seat_back * (skeleton.centre[Joint::l_hip] - skeleton.centre[Joint::l_knee]).norm();
}

float seated_drop(const Skeleton& skeleton, const Seating& seating) {
  const float drop =
      skeleton.centre[Joint::l_hip].y() - seating.seat_height - sitting.flesh * leg_length(skeleton);
  // One who climbs onto a high seat is up before moving back over it.
  if (drop < 0.15F * leg_length(skeleton))
    return drop * ease(2 * seating.depth) - 0.04F * leg_length(skeleton) * bump(seating.depth);
  return drop * seating.depth * (0.5F + 0.5F * seating.depth);
}

float dangle_of(const Skeleton& skeleton, const Seating& seating) {
  const float fitting = fitting_seat(skeleton);
  const bool is_too_high =
      seating.stance != Stance::kneel && seating.seat_height > 1.001F * sitting.highest_seat * fitting;
  return is_too_high ? (seating.seat_height - fitting) * ease_between(0.4F, 1, seating.depth) : 0;
}

void lower_onto_seat(const Skeleton& skeleton, const Seating& seating, BodyPose& pose) {
  if (seating.depth == 0) return;
  // Seated hips do not shift about, whatever idle life or a gesture asks of them.
  for_each_in(root_mask() & ~mask_of({Bap::root_tilt}), [&](Bap bap) { pose[bap] *= 1 - seating.depth; });
  pose[Bap::root_vertical] -= seated_drop(skeleton, seating);
  pose[Bap::root_frontal] -= seat_distance(skeleton) * seating.depth;
  bend_root({sitting.hips_lean * seating.effort - radians(4) * seating.depth}, pose);
  bend_spine({sitting.spine_lean * seating.effort + radians(8) * seating.depth}, pose);
}

void add_seated_rest(const GroundTrack& ground, const Skeleton& skeleton, Layers& layers) {
  const Rank rank{Level::seated};
  const Motion hands_on_thighs = [relaxed = relaxed_pose(skeleton)](const Moment& moment,
                                                                    const BodyMask& mask, BodyPose& pose) {
    const Seating seating = moment.ground.seating_at(moment.time);
    if ((mask & head_mask()).any()) {
      bend_neck({-0.5F * (sitting.hips_lean + sitting.spine_lean) * seating.effort}, pose);
      return;
    }
    BodyPose resting = pose;
    for_each_in(mask, [&](Bap bap) { resting[bap] = relaxed[bap]; });
    for (const Side side : both_sides) {
      // The palm faces the thigh, which is in line with the trunk when one lies or kneels on it.
      const float in_line =
          seating.stance == Stance::kneel && side == Side::right ? seating.depth : seating.recline;
      const HandKey key{
          .at = Landmark::thigh, .offset = {1, 0, 2}, .palm = {-0.15F, in_line - 1, -in_line}, .elbow = 5};
      place_hand_simply(moment.skeleton, side, key, resting);
    }
    blend(pose, resting, mask, ease(1.6F * seating.depth));
    rest_forearms(moment, seating, mask, pose);
  };
  const std::vector<SeatChange>& changes = ground.seat_changes;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    const Time next = i + 1 < changes.size() ? changes[i + 1].start : Fade::never;
    const Time end = changes[i].to == 0 ? std::min(changes[i].end, next) : next;
    const Fade span{changes[i].start, changes[i].start, end, end};
    plant_feet(rank, span, BodyMask().set(), layers);
    layers.add(rank, span, arms_mask() | head_mask(), hands_on_thighs);
    layers.add(rank, span, spine_mask(), lean_to_table);
  }
}

}  // namespace troupe
