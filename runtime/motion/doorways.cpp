#include "runtime/motion/doorways.h"

#include "runtime/body/body_masks.h"
#include "runtime/motion/handling.h"
#include "runtime/scenery/prop_pose.h"

namespace troupe {
namespace {

/// Lengths are metres, from the doorway.
struct DoorFeel {
  Time interval = std::chrono::milliseconds(40);
  float pushed_from = 0.62F;
  float open_at = 0.2F;
  float let_go_past_leaf = 0.3F;
  Time closing = std::chrono::milliseconds(1100);
  Time raising = std::chrono::milliseconds(500);
  float widest = radians(88);
};

constexpr DoorFeel door_feel;

/// A shut door on the floor.
struct Leaf {
  Vector2 hinge;
  Vector2 along;  ///< A unit vector.
  float width;

  explicit Leaf(const Prop& door) {
    const JointFrame frame = resting_pose(door, door.position, door.heading, 0).frame;
    hinge = on_floor(point_in(frame, door.hinge->point));
    // The handle stands off the leaf, which lies along the prop's own X.
    const float across = door.hinge->handle.x() - door.hinge->point.x();
    along = turned({std::copysign(1.0F, across), 0}, door.heading);
    width = 1.1F * std::abs(across);
  }

  /// Positive on the side that a turn to the left takes the leaf to.
  float beyond(const Vector2& point) const { return (point - hinge).dot(turned(along, pi / 2)); }
};

std::optional<Passage> passage_in(const Interval& walk, const Prop& door, const GroundTrack& ground) {
  const Leaf leaf(door);
  const auto at = [&](Time time) { return ground.place_at(time).position; };
  const float way = leaf.beyond(at(walk.start)) < 0 ? 1 : -1;
  Time crossing = walk.start;
  while (crossing < walk.end && way * leaf.beyond(at(crossing)) < 0) crossing += door_feel.interval;
  const float across = (at(crossing) - leaf.hinge).dot(leaf.along);
  if (crossing >= walk.end || across < 0 || across > leaf.width) return std::nullopt;
  const auto when_off = [&](float distance, Time step) {
    Time time = crossing;
    while (time > walk.start && time < walk.end && (at(time) - at(crossing)).norm() < distance) time += step;
    return time;
  };
  const Time release = when_off(leaf.width + door_feel.let_go_past_leaf, door_feel.interval);
  return Passage{
      .opened = {when_off(door_feel.pushed_from, -door_feel.interval),
                 when_off(door_feel.open_at, door_feel.interval), release, release + door_feel.closing},
      .swing = way * door.hinge->axis.y() * door_feel.widest};
}

}  // namespace

std::vector<Passage> passages_of(const TravelPlan& plan, const PropSetting& setting) {
  std::vector<Passage> passages;
  const Scenery* scenery = setting.program.scenery.get();
  for (const Prop& door : props_of(scenery)) {
    const Place* place = has_leaf(door) ? place_named(scenery, door.id) : nullptr;
    if (place == nullptr || !place->outside) continue;
    for (const Travel& travel : plan.travels) {
      std::optional<Passage> passage = passage_in(travel.stepping, door, plan.ground);
      if (!passage) continue;
      passage->prop = index_of(door, setting.program);
      if (!change_at(setting.tracks[passage->prop], passage->opened.start).state.is_open)
        passages.push_back(*passage);
    }
  }
  return passages;
}

void add_push(const Passage& passage, const PropSetting& setting, Layers& layers) {
  const Fade& opened = passage.opened;
  const Time swinging = opened.full - opened.start;
  const Fade raised{opened.start - door_feel.raising, opened.start, opened.start + swinging / 2,
                    opened.full + door_feel.raising / 2};
  const Leaf leaf(setting.program.scenery->props[passage.prop]);
  const Placement place = setting.ground.place_at(opened.start);
  // The hand on the hinge's side stays near the leaf as it swings.
  Side side = turned(leaf.hinge - place.position, -place.heading).x() > 0 ? Side::left : Side::right;
  if (!is_free(setting.holdings, side, raised.span())) side = opposite(side);
  if (!is_free(setting.holdings, side, raised.span())) return;
  layers.add({Level::cue, 1, Tier::posture}, {raised.start, raised.start, raised.end, raised.end},
             arm_mask(side), [side, raised](const Moment& moment, const BodyMask&, BodyPose& pose) {
               const Skeleton& skeleton = moment.skeleton;
               const HandGoal goal{skeleton.centre[on_side(side, Joint::l_shoulder)] +
                                       Vector3(0, -0.35F, 0.9F) * arm_length(skeleton),
                                   turn_about(Vector3::UnitX(), -radians(55)) * supinated(side, -radians(80)),
                                   {{0, 0.05F, 0.05F, 0.05F, 0.05F}, 0.4F, 0}};
               reach_toward(skeleton, side, goal, raised.weight_at(moment.time), pose);
             });
}

}  // namespace troupe
