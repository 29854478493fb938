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
  std::array<float, 3> beside = {0.7F, 1.2F, 1.9F};  ///< From a spot that is taken.
  float cost_of_hiding = 6;    ///< Where furniture is between that spot and the one beside it.
  float cost_of_distance = 4;  ///< For each metre further off than is best.
  float cost_of_missing = 20;
  Time patience = std::chrono::seconds(30);  ///< For someone to stop walking.
  Time moment = std::chrono::milliseconds(200);
  float both_step_within = 0.9F;   ///< Of the right distance for a touch.
  float not_worth_a_step = 0.12F;  ///< A share of that distance.
  float least_shared = 0.16F;
  float closest_touch = least_apart + 0.1F;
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

float cost_of_standing_off(float distance) {
  return routing.cost_of_missing + routing.cost_of_distance * distance;
}

std::vector<Spot> spots_beside(const WayFinder& finder, const Spot& best) {
  const Vector2& from = finder.origin().position;
  std::vector<Spot> spots;
  for (const float distance : routing.beside)
    add_ring(best.position, distance, from, cost_of_standing_off(distance), spots);
  // One who is beside it already stays there.
  if (const float apart = (best.position - from).norm(); apart < routing.beside[1] + routing.near_enough)
    spots.push_back({from, {}, cost_of_standing_off(std::min(apart, routing.beside[0]))});
  std::erase_if(spots, [&](const Spot& spot) { return !finder.has_room(spot.position); });
  for (Spot& spot : spots) {
    spot.heading = best.heading;
    if (!finder.is_open_between(spot.position, best.position)) spot.cost += routing.cost_of_hiding;
  }
  return spots;
}

/// To the spot itself or, where someone is on it or in the way, to one beside it.
std::optional<WalkAction> way_to_or_beside(const WayFinder& finder, const CastPlan& plan, CueId id,
                                           const Spot& best) {
  // One who is there already has the place, and the others go round.
  if (!finder.has_via() && (best.position - finder.origin().position).norm() < Journey::same_place) {
    WalkAction stay = std::get<WalkAction>(plan.cue(id).action);
    stay.points = {best.position};
    stay.heading = best.heading;
    return stay;
  }
  const Time arrival = finder.arrival_at(best.position);
  const bool is_taken = std::ranges::any_of(plan.cast(), [&](const Presence& other) {
    return &other != &plan.cast()[id.actor] &&
           (resting_place(other, arrival) - best.position).norm() < routing.beside[0];
  });
  std::vector<Spot> spots = spots_beside(finder, best);
  spots.push_back(best);
  if (!is_taken) {
    std::optional<WalkAction> way = finder.prompt_way_to(best);
    if (way || !finder.can_reach(best.position)) return way;
    // A free place is worth a long wait, sooner than stopping well short of it.
    std::vector<Spot> nearest = spots;
    std::erase_if(nearest,
                  [&](const Spot& spot) { return spot.cost > cost_of_standing_off(routing.beside[0]); });
    if (way = finder.way_to(std::move(nearest)); way) return way;
  }
  return finder.way_to(std::move(spots));
}

bool is_followed_by_sitting(const CastPlan& plan, CueId id, const Place& seat) {
  const std::vector<Cue>& cues = plan.program().actors[id.actor].cues;
  const auto* sit = id.cue + 1 < cues.size() ? std::get_if<SitAction>(&cues[id.cue + 1].action) : nullptr;
  return sit != nullptr && sit->seat == seat.name;
}

const Place* goal_place(const Scenery* scenery, const Target& goal) {
  if (scenery == nullptr || goal.name.empty()) return nullptr;
  const auto found = std::ranges::find(scenery->places, goal.name, &Place::name);
  return found != scenery->places.end() ? &*found : nullptr;
}

/// Plans one touch, which the leader's cue describes.
class TouchRouter {
 public:
  TouchRouter(CastPlan& plan, CueId leader, CueId follower, DepartureDelay departure_delay)
      : plan_(plan),
        departure_delay_(departure_delay),
        ids_{leader, follower},
        touch_(std::get<TouchAction>(plan.cue(leader).action)),
        leader_(plan.cast()[leader.actor].skeleton),
        follower_(plan.cast()[follower.actor].skeleton),
        distance_(std::max(touch_distance(touch_.kind, leader_, follower_), routing.closest_touch)) {}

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
    const std::array<WayFinder, 2> finders = {
        {{plan_, ids_[0], departure_delay_}, {plan_, ids_[1], departure_delay_}}};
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
    const WayFinder finder(plan_, ids_[0], departure_delay_);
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
  DepartureDelay departure_delay_;
  std::array<CueId, 2> ids_;
  const TouchAction& touch_;
  const Skeleton& leader_;
  const Skeleton& follower_;
  float distance_;
};

}  // namespace

std::optional<Hindrance> route_walk(CastPlan& plan, CueId id, const WalkAction& written,
                                    DepartureDelay departure_delay) {
  const std::span<const Vector2> points = written.goal ? std::span<const Vector2>() : written.points;
  const WayFinder finder(plan, id, departure_delay, points.first(points.empty() ? 0 : points.size() - 1));
  const Target goal = written.goal ? *written.goal : Target{Vector3(points.back().x(), 0, points.back().y())};
  const std::optional<Carrier> carrier = plan.carrier_of(goal, id);
  const std::optional<Id<Actor>> person = carrier ? carrier->actor : goal.actor;
  const Scenery* scenery = plan.program().scenery.get();
  const Skeleton& skeleton = plan.cast()[id.actor].skeleton;
  const auto facing_as_written = [&](const Spot& spot) {
    return written.heading ? Spot{spot.position, written.heading, spot.cost} : spot;
  };
  Hindrance hindrance{Hindrance::Kind::no_way, id};
  std::optional<WalkAction> way;
  if (carrier && carrier->actor.index == id.actor) {
    way = finder.way_to({facing_as_written({finder.origin().position})});
  } else if (person) {
    std::vector<Spot> spots = spots_by_actor(finder, plan.cast()[person->index], plan.cue(id).start);
    std::ranges::transform(spots, spots.begin(), facing_as_written);
    way = finder.way_to(std::move(spots));
  } else if (const Place* place = goal_place(scenery, goal)) {
    const Vector2 ahead = turned({0, place->seat_height ? seat_distance(skeleton) : 0}, place->stand.heading);
    const Spot spot = facing_as_written({place->stand.position + ahead, place->stand.heading});
    way = is_followed_by_sitting(plan, id, *place) ? finder.way_to({spot})
                                                   : way_to_or_beside(finder, plan, id, spot);
  } else if (const Obstacle* in =
                 goal.point ? obstacle_at(scenery, skeleton, on_floor(*goal.point)) : nullptr) {
    hindrance = {Hindrance::Kind::goal_in_furniture, id, in->name};
  } else if (goal.point) {
    way = way_to_or_beside(finder, plan, id, facing_as_written({on_floor(*goal.point)}));
  }
  // A walk with no goal is stored by its points, so it needs one even where the actor stays.
  if (way && way->points.empty() && !written.goal) way->points = {finder.origin().position};
  if (way) plan.edit(id).action = *way;
  return way ? std::nullopt : std::optional(hindrance);
}

std::optional<Hindrance> route_touch(CastPlan& plan, CueId leader, CueId follower,
                                     DepartureDelay departure_delay) {
  return TouchRouter(plan, leader, follower, departure_delay).run();
}

}  // namespace troupe
