#include "runtime/schedule/routing.h"

#include "runtime/motion/sitting.h"
#include "runtime/motion/touch_geometry.h"
#include "runtime/schedule/way_finding.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct Routing {
  std::array<float, 3> talking_distances = {1.1F, 1.5F, 2};
  float nearest_talk = 0.7F;  ///< From here to a little past the first distance, one only turns.
  float near_enough = 0.15F;
  std::array<float, 2> beside = {0.7F, 1.2F};  ///< From a spot that is taken.
  float cost_of_distance = 4;                  ///< For each metre further off than is best.
  float cost_of_missing = 20;
  Time patience = std::chrono::seconds(30);  ///< For someone to stop walking.
  Time moment = std::chrono::milliseconds(200);
  float both_step_within = 0.9F;   ///< Of the right distance for a touch.
  float not_worth_a_step = 0.12F;  ///< A share of that distance.
  float least_shared = 0.16F;
  float touch_leeway = radians(10);
  std::array<float, 5> leaning = {0, 0.15F, 0.3F, 0.45F, 0.6F};  ///< More distance, as across a counter.
  float over_furniture = 0.07F;                                  ///< That hands need.
};

constexpr Routing routing;

/// Where someone next stands still, from `time` on.
Vector2 resting_place(const Presence& presence, Time time) {
  const Time latest = time + routing.patience;
  while (time < latest && body_middle(presence, time) != body_middle(presence, time + routing.moment))
    time += routing.moment;
  return body_middle(presence, time);
}

std::vector<Spot> spots_by_actor(const WayFinder& finder, const Presence& other, Time start) {
  const Vector2& from = finder.origin().position;
  const Vector2 there = resting_place(other, finder.arrival_at(body_middle(other, start)));
  std::vector<Spot> spots;
  for (const float distance : routing.talking_distances)
    add_ring(there, distance, from, routing.cost_of_distance * (distance - routing.talking_distances[0]),
             spots);
  const float apart = (there - from).norm();
  if (apart > routing.nearest_talk && apart < routing.talking_distances[0] + routing.near_enough)
    spots.front().position = from;
  std::erase_if(spots, [&](const Spot& spot) { return !finder.has_room(spot.position); });
  return spots;
}

/// The spot itself or, should someone be on it, one beside it.
std::vector<Spot> spots_at(const WayFinder& finder, const CastPlan& plan, CueId id, const Spot& best) {
  std::vector<Spot> spots;
  const Time arrival = finder.arrival_at(best.position);
  const bool taken = std::ranges::any_of(plan.cast(), [&](const Presence& other) {
    return &other != &plan.cast()[id.actor] &&
           (resting_place(other, arrival) - best.position).norm() < routing.beside[0];
  });
  for (const float distance : taken ? std::span<const float>(routing.beside) : std::span<const float>()) {
    add_ring(best.position, distance, finder.origin().position,
             routing.cost_of_missing + routing.cost_of_distance * distance, spots);
  }
  std::erase_if(spots, [&](const Spot& spot) { return !finder.has_room(spot.position); });
  for (Spot& spot : spots) spot.heading = best.heading;
  spots.push_back(best);
  return spots;
}

const Place* goal_place(const Scenery* scenery, const Target& goal) {
  if (scenery == nullptr || goal.name.empty()) return nullptr;
  const auto found = std::ranges::find(scenery->places, goal.name, &Place::name);
  return found != scenery->places.end() ? &*found : nullptr;
}

/// Plans one touch, which the leader's cue describes.
class TouchRouter {
 public:
  TouchRouter(CastPlan& plan, CueId leader, CueId follower)
      : plan_(plan),
        ids_{leader, follower},
        touch_(std::get<TouchAction>(plan.cue(leader).action)),
        leader_(plan.cast()[leader.actor].skeleton),
        follower_(plan.cast()[follower.actor].skeleton),
        distance_(touch_distance(touch_.kind, leader_, follower_)) {}

  std::optional<Hindrance> run() {
    const std::optional<Hindrance::Kind> fault = step_together() ? std::nullopt : walk_up();
    for (const CueId id : ids_) plan_.close(id);
    plan_.settle();
    const Vector3 meeting = meeting_for(plan_.travel(ids_[0]).arrival, plan_.travel(ids_[1]).arrival);
    const Time length = std::max(plan_.travel(ids_[0]).length, plan_.travel(ids_[1]).length);
    for (const CueId id : ids_) {
      part(id).meeting = meeting;
      part(id).approach_length = length;
    }
    return fault ? std::optional(Hindrance{*fault, ids_[0]}) : std::nullopt;
  }

 private:
  TouchAction& part(CueId id) { return std::get<TouchAction>(plan_.edit(id).action); }

  /// Hands meet above whatever stands between the two.
  Vector3 meeting_for(const Placement& leader, const Placement& follower) const {
    Vector3 point = meeting_point(touch_.kind, touch_.hand, {leader_, leader}, {follower_, follower});
    if (!plan_.program().scenery) return point;
    const Crossing between{leader.position, follower.position};
    for (const Obstacle& obstacle : plan_.program().scenery->obstacles) {
      if (is_in_the_way(obstacle, leader_) &&
          !between.is_clear(patch_of(obstacle), between.from, between.to, 0))
        point.y() = std::max(point.y(), obstacle.top + routing.over_furniture);
    }
    return point;
  }

  bool has_someone_between(const Placement& leader, const Placement& follower) const {
    const Vector2 middle = (leader.position + follower.position) / 2;
    const Time start = plan_.cue(ids_[0]).start;
    return std::ranges::any_of(plan_.cast(), [&](const Presence& other) {
      return &other.skeleton != &leader_ && &other.skeleton != &follower_ &&
             (resting_place(other, start) - middle).norm() <
                 body_radius(other.skeleton) + routing.near_enough;
    });
  }

  bool can_meet(const Placement& leader, const Placement& follower) const {
    if (has_someone_between(leader, follower)) return false;
    const Vector3 point = meeting_for(leader, follower);
    const auto reaches = [&](const Skeleton& skeleton, const Placement& place) {
      return stoop_for(touch_.kind, skeleton, touch_.hand, seen_from(place, point)).reaches;
    };
    if (touch_.kind != TouchKind::shoulder) return reaches(leader_, leader) && reaches(follower_, follower);
    return reaches(leader_, leader) &&
           point == meeting_point(touch_.kind, touch_.hand, {leader_, leader}, {follower_, follower});
  }

  /// Two who are near already share the distance.
  bool step_together() {
    const std::array<WayFinder, 2> finders = {{{plan_, ids_[0]}, {plan_, ids_[1]}}};
    const Vector2 between = finders[1].origin().position - finders[0].origin().position;
    float gap = between.norm() - distance_;
    if (std::abs(gap) < routing.not_worth_a_step * distance_) gap = 0;
    if (gap > routing.both_step_within) return false;
    // Nobody comes forward to be touched on the shoulder.
    const float own =
        touch_.kind == TouchKind::shoulder || std::abs(gap) < routing.least_shared ? gap : gap / 2;
    const float heading = heading_of(between);
    const std::array<Placement, 2> places = {
        {{finders[0].origin().position + turned({0, own}, heading), heading},
         {finders[1].origin().position - turned({0, gap - own}, heading), wrap_angle(heading + pi)}}};
    if (!can_meet(places[0], places[1])) return false;
    std::array<std::optional<WalkAction>, 2> ways;
    for (std::size_t i = 0; i < 2; ++i) {
      if (!finders[i].has_room(places[i].position)) return false;
      ways[i] = finders[i].way_to(
          std::vector<Spot>{{places[i].position, places[i].heading, 0, routing.touch_leeway}});
      if (!ways[i] || ways[i]->points.size() > 1) return false;
    }
    for (std::size_t i = 0; i < 2; ++i) part(ids_[i]).approach = *ways[i];
    return true;
  }

  /// The leader goes to the follower, who turns.
  std::optional<Hindrance::Kind> walk_up() {
    const WayFinder finder(plan_, ids_[0]);
    const Placement there = plan_.travel(ids_[1]).arrival;
    std::vector<Spot> spots;
    for (const float more : routing.leaning)
      add_ring(there.position, distance_ + more, finder.origin().position,
               2 * routing.cost_of_distance * more, spots);
    std::erase_if(spots, [&](const Spot& spot) { return !finder.has_room(spot.position); });
    if (spots.empty()) return Hindrance::Kind::no_way;
    std::erase_if(spots, [&](const Spot& spot) {
      return !can_meet({spot.position, *spot.heading}, {there.position, *spot.heading + pi});
    });
    if (spots.empty()) return Hindrance::Kind::out_of_reach;
    const std::optional<WalkAction> way = finder.way_to(std::move(spots));
    if (!way) return Hindrance::Kind::no_way;
    part(ids_[0]).approach = *way;
    const float heading =
        heading_of((way->points.empty() ? finder.origin().position : way->points.back()) - there.position);
    if (std::abs(wrap_angle(heading - there.heading)) >= routing.touch_leeway)
      part(ids_[1]).approach.heading = heading;
    return std::nullopt;
  }

  CastPlan& plan_;
  std::array<CueId, 2> ids_;
  const TouchAction& touch_;
  const Skeleton& leader_;
  const Skeleton& follower_;
  float distance_;
};

}  // namespace

std::optional<Hindrance> route_walk(CastPlan& plan, CueId id, std::optional<float> heading) {
  const WayFinder finder(plan, id);
  const Target& goal = *std::get<WalkAction>(plan.cue(id).action).goal;
  const Scenery* scenery = plan.program().scenery.get();
  const Skeleton& skeleton = plan.cast()[id.actor].skeleton;
  Hindrance hindrance{Hindrance::Kind::no_way, id};
  std::vector<Spot> spots;
  if (goal.actor) {
    spots = spots_by_actor(finder, plan.cast()[goal.actor->index], plan.cue(id).start);
  } else if (const Place* place = goal_place(scenery, goal); place != nullptr && place->seat_height) {
    spots = {{place->stand.position + turned({0, seat_distance(skeleton)}, place->stand.heading),
              place->stand.heading}};
  } else if (place != nullptr) {
    spots = spots_at(finder, plan, id, {place->stand.position, place->stand.heading});
  } else if (const Obstacle* in =
                 goal.point ? obstacle_at(scenery, skeleton, on_floor(*goal.point)) : nullptr) {
    hindrance = {Hindrance::Kind::goal_in_furniture, id, in->name};
  } else if (goal.point) {
    spots = spots_at(finder, plan, id, {on_floor(*goal.point)});
  }
  for (Spot& spot : spots) {
    if (heading) spot = {spot.position, heading, spot.cost};
  }
  const std::optional<WalkAction> way = finder.way_to(std::move(spots));
  if (way) plan.edit(id).action = *way;
  plan.close(id);
  return way ? std::nullopt : std::optional(hindrance);
}

std::optional<Hindrance> route_touch(CastPlan& plan, CueId leader, CueId follower) {
  return TouchRouter(plan, leader, follower).run();
}

}  // namespace troupe
