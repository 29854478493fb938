#include "runtime/motion/tables.h"

#include "runtime/body/blend.h"
#include "runtime/body/body_masks.h"
#include "runtime/body/reach.h"
#include "runtime/motion/bends.h"
#include "runtime/motion/hand_placing.h"
#include "runtime/motion/reaching.h"
#include "runtime/motion/sitting.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct TableManners {
  float lowest = 0.16F;  ///< Of a top over the seat, for forearms to lie on it.
  float highest = 0.42F;
  float hands_past_edge = 0.13F;
  float least_past_edge = 0.08F;
  float farthest = 1;         ///< Of the hands from the hips, in lengths of the arm.
  float hands_apart = 0.25F;  ///< Likewise, from the midline.
  float palm_lift = 0.022F;
  float fingers_inward = radians(34);
  float palms_down = radians(68);
  float elbow = 22;  ///< Degrees of lift.
  float lean = radians(11);
  float rising_within = 0.2F;
  float wrist_radius = 0.018F;
  float within_reach = 1.3F;  ///< Of the feet.
  float highest_furniture = 1.05F;
  int rounds = 5;
};

constexpr TableManners table_manners;

Vector2 floor_point(const Moment& moment, const Vector3& own) {
  return moment.place.position + turned(on_floor(own), moment.place.heading);
}

struct TableAhead {
  float height = 0;
  float edge = 0;  ///< From the hips, once the chair is drawn in.
};

std::optional<TableAhead> table_ahead(const Moment& moment, const Seating& seating) {
  if (seating.stance != Stance::sit) return std::nullopt;
  const float hips = seating.tuck_left - seat_distance(moment.skeleton);
  for (const Tabletop& table : moment.tabletops) {
    const float rise = table.height - seating.seat_height;
    if (rise < table_manners.lowest || rise > table_manners.highest) continue;
    const float edge = distance_to(table, floor_point(moment, {0, 0, hips}));
    const float nearest = edge + table_manners.least_past_edge;
    if (edge > 0 && nearest < table_manners.farthest * arm_length(moment.skeleton) &&
        distance_to(table, floor_point(moment, {0, 0, hips + nearest})) < 0)
      return TableAhead{table.height, edge};
  }
  return std::nullopt;
}

/// Up and sideways share the move, the shorter taking most, so that a hand slides round the edge.
Vector3 way_out_of(const Tabletop& table, const Moment& moment, const Vector3& point, float radius) {
  constexpr float nudge = 0.01F;
  const float up = table.height + radius - point.y();
  const float out = up > 0 ? radius - distance_to(table, floor_point(moment, point)) : 0;
  if (out <= 0) return Vector3::Zero();
  const auto slope = [&](const Vector3& step) {
    return distance_to(table, floor_point(moment, point + step)) + out - radius;
  };
  const Vector3 sideways = Vector3(slope({nudge, 0, 0}), 0, slope({0, 0, nudge})).normalized();
  const float upward = std::pow(out, 3.0F) / (std::pow(out, 3.0F) + std::pow(up, 3.0F));
  return upward * up * Vector3::UnitY() + (1 - upward) * out * sideways;
}

Vector3 way_out_for_hand(const Tabletop& table, const Moment& moment, Side side, const JointFrame& wrist,
                         const BodyPose& pose) {
  const Skeleton& skeleton = moment.skeleton;
  Vector3 longest = way_out_of(table, moment, wrist.position, table_manners.wrist_radius);
  const auto consider = [&](const Vector3& point) {
    const Vector3 way = way_out_of(table, moment, point, 0);
    if (way.squaredNorm() > longest.squaredNorm()) longest = way;
  };
  consider(wrist.position + wrist.rotation * palm_offset(skeleton, side));
  for (const Joint left : {Joint::l_thumb3, Joint::l_index3, Joint::l_middle3, Joint::l_pinky3}) {
    const Joint last = on_side(side, left);
    consider(carried_by(skeleton, last, frame_of(skeleton, pose, last), tip_of(skeleton, last)));
  }
  return longest;
}

void keep_hand_out_of(const Tabletop& table, const Moment& moment, Side side, BodyPose& pose) {
  constexpr float hand_length = 0.25F;
  const Skeleton& skeleton = moment.skeleton;
  const JointFrame base = frame_of(skeleton, pose, on_side(side, Joint::l_acromioclavicular));
  for (int round = 0; round < table_manners.rounds; ++round) {
    const JointFrame shoulder = child_frame(skeleton, pose, on_side(side, Joint::l_shoulder), base);
    const JointFrame elbow = child_frame(skeleton, pose, on_side(side, Joint::l_elbow), shoulder);
    const JointFrame wrist = child_frame(skeleton, pose, on_side(side, Joint::l_wrist), elbow);
    if (wrist.position.y() > table.height + hand_length ||
        distance_to(table, floor_point(moment, wrist.position)) > hand_length)
      return;
    const Vector3 way = way_out_for_hand(table, moment, side, wrist, pose);
    if (way.norm() < 1e-3F) return;
    reach(skeleton, base,
          {on_side(side, Joint::l_wrist), wrist.position + way, shoulder.rotation * -Vector3::UnitZ()}, pose);
  }
}

}  // namespace

void rest_forearms(const Moment& moment, const Seating& seating, const BodyMask& mask, BodyPose& pose) {
  const std::optional<TableAhead> table = table_ahead(moment, seating);
  if (!table) return;
  const Skeleton& skeleton = moment.skeleton;
  const float arm = arm_length(skeleton);
  const float ahead = std::min(table->edge + table_manners.hands_past_edge, table_manners.farthest * arm);
  for (const Side side : both_sides) {
    if ((mask & arm_mask(side)).none()) continue;
    const HandGoal goal{.palm = {outward(side) * table_manners.hands_apart * arm,
                                 table->height + table_manners.palm_lift, ahead - seat_distance(skeleton)},
                        .frame = turn_about(Vector3::UnitY(), -outward(side) * table_manners.fingers_inward) *
                                 supinated(side, -table_manners.palms_down),
                        .shape = {{0.1F, 0.1F, 0.13F, 0.16F, 0.18F}, 0.15F, 0},
                        .elbow = table_manners.elbow};
    reach_toward(skeleton, side, goal, ease_between(0.3F, 1, seating.depth), pose);
  }
}

void lean_to_table(const Moment& moment, const BodyMask& /*mask*/, BodyPose& pose) {
  const Seating seating = moment.ground.seating_at(moment.time);
  if (table_ahead(moment, seating)) bend_spine({table_manners.lean * seating.depth}, pose);
}

float height_over_tables(const Moment& moment, const Vector3& point, float above, float margin) {
  float height = point.y();
  for (const Tabletop& table : moment.tabletops) {
    const float near = ease_between(margin + table_manners.rising_within, margin,
                                    distance_to(table, floor_point(moment, point)));
    height = std::max(height, std::lerp(point.y(), table.height + above, near));
  }
  return height;
}

void keep_hands_out_of_tables(const Moment& moment, BodyPose& pose) {
  for (const Tabletop& table : moment.tabletops) {
    if (distance_to(table, moment.place.position) > table_manners.within_reach) continue;
    for (const Side side : both_sides) keep_hand_out_of(table, moment, side, pose);
  }
}

std::vector<Tabletop> low_furniture_of(const Scenery& scenery) {
  std::vector<Tabletop> boxes;
  for (const Obstacle& obstacle : scenery.obstacles) {
    const Prop* prop = prop_named(&scenery, obstacle.name);
    const bool moves = prop != nullptr && (prop->grip || prop->pull > 0);
    const bool has_top = std::ranges::any_of(scenery.tabletops, [&](const Tabletop& table) {
      return distance_to(table, obstacle.place.position) < 0;
    });
    if (!moves && !has_top && !scenery.set_model && obstacle.top < table_manners.highest_furniture)
      boxes.push_back({obstacle.name, obstacle.place, obstacle.half_size, obstacle.top});
  }
  return boxes;
}

void keep_hands_out_of(std::span<const Tabletop> low_furniture, const Moment& moment, BodyPose& pose) {
  const float standing = 1 - ease(3 * moment.ground.seating_at(moment.time).depth);
  for (const Tabletop& box : low_furniture) {
    if (standing == 0 || distance_to(box, moment.place.position) > table_manners.within_reach) continue;
    BodyPose clear = pose;
    for (const Side side : both_sides) keep_hand_out_of(box, moment, side, clear);
    if (clear != pose) blend(pose, clear, arms_mask(), standing);
  }
}

}  // namespace troupe
