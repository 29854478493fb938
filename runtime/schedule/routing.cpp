#include "runtime/schedule/routing.h"

#include "runtime/motion/sitting.h"
#include "runtime/schedule/floor_plan.h"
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
  float cost_of_standing_behind = 3;  ///< One who sits, and so cannot turn round.
  std::array<float, 3> from_things = {0.6F, 0.9F, 1.3F};
};

constexpr Routing routing;

/// Leaves out the spots that are in furniture, or in another room than `goal`.
void keep_usable(const WayFinder& finder, const Vector2& goal, std::vector<Spot>& spots) {
  std::erase_if(spots, [&](const Spot& spot) {
    return !finder.has_room(spot.position) || finder.is_walled_off(spot.position, goal);
  });
}

std::vector<Spot> spots_by_actor(const WayFinder& finder, const Presence& other, Time start) {
  const Vector2& from = finder.origin().position;
  const Vector2 there = resting_place(other, finder.arrival_at(body_middle(other, start)));
  std::vector<Spot> spots;
  for (const float distance : routing.talking_distances)
    add_ring(there, distance, from, routing.cost_of_distance * (distance - routing.talking_distances[0]),
             spots);
  if (const Time arrival = finder.arrival_at(there); other.ground.seating_at(arrival).depth > 0) {
    for (Spot& spot : spots) {
      const float facing =
          std::cos(heading_of(spot.position - there) - other.ground.place_at(arrival).heading);
      spot.cost += routing.cost_of_standing_behind * ease_between(0.6F, -0.3F, facing);
    }
  }
  const float apart = (there - from).norm();
  if (apart > routing.nearest_talk && apart < routing.talking_distances[0] + routing.near_enough)
    spots.front().position = from;
  keep_usable(finder, there, spots);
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
  keep_usable(finder, best.position, spots);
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

bool is_seated_on(const CastPlan& plan, CueId id, const Place& seat) {
  // The sitting that follows an open walk may start with it.
  const SeatChange* change = plan.cast()[id.actor].ground.seat_change_at(plan.cue(id).start - Time(1));
  return change != nullptr && change->to > 0 && change->sit.seat == seat.name;
}

/// Who else is on a seat as a walk to it starts.
const Presence* sitter_of(const CastPlan& plan, CueId id, const Place& seat) {
  const auto found = std::ranges::find_if(plan.cast(), [&](const Presence& other) {
    const SeatChange* change = other.ground.seat_change_at(plan.cue(id).start);
    return &other != &plan.cast()[id.actor] && change != nullptr && change->to > 0 &&
           change->sit.seat == seat.name;
  });
  return found != plan.cast().end() ? &*found : nullptr;
}

/// Where a prop that has been carried off now rests; nothing for any other target.
std::optional<Vector2> moved_thing(const CastPlan& plan, const Target& goal) {
  const Prop* prop = prop_named(plan.program().scenery.get(), goal.name);
  if (prop == nullptr || !prop->grip) return std::nullopt;
  const Vector2 there = on_floor(resting_position(*prop, plan.program(), plan.prop_tracks(), Time::max()));
  return goal.point && (on_floor(*goal.point) - there).norm() < Journey::same_place ? std::nullopt
                                                                                    : std::optional(there);
}

/// There is no room before a chair at a table, so one stands beside it or behind it.
std::vector<Spot> spots_by_chair(const WayFinder& finder, const Prop& chair) {
  std::vector<Spot> spots;
  for (const float distance : routing.from_things) {
    for (const Vector2& way : {Vector2(1, -0.45F), Vector2(-1, -0.45F), Vector2(0, -1.5F)}) {
      spots.push_back({on_floor(chair.position) + turned(distance * way, chair.heading),
                       chair.heading - radians(30) * way.x(),
                       routing.cost_of_distance * distance * way.norm(), radians(20)});
    }
  }
  keep_usable(finder, on_floor(chair.position), spots);
  return spots;
}

std::vector<Spot> spots_by_thing(const WayFinder& finder, const Vector2& thing) {
  std::vector<Spot> spots;
  for (const float distance : routing.from_things)
    add_ring(thing, distance, finder.origin().position, routing.cost_of_distance * distance, spots);
  keep_usable(finder, thing, spots);
  return spots;
}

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
  } else if (person && !plan.cast()[person->index].ground.is_present_at(plan.cue(id).start)) {
    hindrance = {Hindrance::Kind::not_present, id, plan.program().actors[person->index].id};
  } else if (const std::optional<Vector2> thing = person ? std::nullopt : moved_thing(plan, goal)) {
    way = finder.way_to(spots_by_thing(finder, *thing));
  } else if (person) {
    std::vector<Spot> spots = spots_by_actor(finder, plan.cast()[person->index], plan.cue(id).start);
    std::ranges::transform(spots, spots.begin(), facing_as_written);
    way = finder.way_to(std::move(spots));
  } else if (const Place* place = place_named(scenery, goal.name)) {
    if (is_followed_by_sitting(plan, id, *place) && is_seated_on(plan, id, *place)) return std::nullopt;
    const Vector2 ahead =
        turned({0, place->seat_height ? feet_ahead_of_seat(skeleton) : 0}, place->stand.heading);
    Spot spot = facing_as_written({place->stand.position + ahead, place->stand.heading});
    const Prop* chair = prop_named(scenery, place->name);
    spot.is_tight = is_followed_by_sitting(plan, id, *place);
    if (spot.is_tight) {
      way = finder.way_to({spot});
      const Prop* lying = thing_on(*place, plan.program(), plan.prop_tracks());
      if (way && lying != nullptr) {
        plan.edit(id).action = *way;
        return Hindrance{Hindrance::Kind::seat_laden, id, place->name, {}, lying->id};
      }
    } else if (const Presence* sitter = sitter_of(plan, id, *place)) {
      way = finder.way_to(spots_by_actor(finder, *sitter, plan.cue(id).start));
    } else if (chair != nullptr && chair->pull > 0) {
      way = finder.way_to(spots_by_chair(finder, *chair));
    } else {
      // Nobody walks up to a bed and turns away from it.
      if (place->berth && !written.heading)
        spot = {spot.position + ahead / 2, wrap_angle(place->stand.heading + pi)};
      way = way_to_or_beside(finder, plan, id, spot);
    }
  } else if (const Obstacle* in =
                 goal.point ? obstacle_at(scenery, skeleton, on_floor(*goal.point)) : nullptr) {
    hindrance = {Hindrance::Kind::goal_in_furniture, id, in->name};
  } else if (goal.point) {
    way = way_to_or_beside(finder, plan, id, facing_as_written({on_floor(*goal.point)}));
  }
  // A walk with no goal is stored by its points, so it needs one even where the actor stays.
  if (way && way->points.empty() && !written.goal) way->points = {finder.origin().position};
  if (way) plan.edit(id).action = *way;
  if (way) return std::nullopt;
  return hindrance.kind == Hindrance::Kind::no_way ? no_way_for(plan, id, finder) : hindrance;
}

}  // namespace troupe
