#include "runtime/schedule/way_finding.h"

#include "runtime/motion/sitting.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct WayFinding {
  std::array<float, 3> margins = {0.16F, 0.07F,
                                  0.01F};  ///< Beyond the body's own room; the widest that fits.
  std::array<float, 3> leg_lengths = {1e9F, 0.8F, 0.3F};  ///< Shorter legs hold the curve nearer to them.
  float most_legs = 200;                                  ///< Between two corners.
  float curve_tolerance = 0.02F;
  float passing_room = 0.06F;  ///< Between two bodies.
  int most_detours = 14;
  int most_searches = 60;  ///< After which, in a crowd, the best way so far will do.
  float cost_of_brushing = 1000;
  float cost_of_squeezing = 4;  ///< For each metre of margin given up.
  float leeway_distance = 0.04F;
  Time glance = std::chrono::milliseconds(60);  ///< Between two looks at where the others are.
  Time foresight =
      std::chrono::milliseconds(350);  ///< Ahead of a walker is kept free too, so one passes behind.
  Time getting_going = std::chrono::milliseconds(500);
  Time longest_stay = std::chrono::seconds(20);
  int ring_spots = 12;
  float ring_leeway = radians(10);
};

constexpr WayFinding finding;

}  // namespace

WayFinder::WayFinder(const CastPlan& plan, CueId id)
    : plan_(plan),
      actor_(id.actor),
      walk_(*walk_of(plan.cue(id).action)),
      gait_(plan.travel(id).gait),
      origin_(plan.travel(id).arrival),
      stays_(finding.longest_stay),
      leaves_(plan.cast().size(), Time::max()) {
  const Cue& cue = plan.cue(id);
  const Presence& own = plan.cast()[actor_];
  // An open cue has done no more than stop a walk, or stand up.
  sets_off_ = cue.start + plan.travel(id).length;
  if (const Seating seating = own.ground.seating_at(sets_off_); seating.depth > 0)
    sets_off_ = seat_change(own.skeleton, gait_, sets_off_, seating, nullptr).end;
  for (const Cue& other : plan.program().actors[actor_].cues) {
    if (other.start > cue.start && std::holds_alternative<WalkAction>(other.action))
      stays_ = std::clamp(other.start - cue.end, Time(), stays_);
  }
  for (const CueId open : plan.open_cues()) {
    if (std::holds_alternative<WalkAction>(plan.cue(open).action))
      leaves_[open.actor] = std::min(leaves_[open.actor], plan.cue(open).start + finding.getting_going);
  }
  if (!plan.program().scenery) return;
  for (const Obstacle& obstacle : plan.program().scenery->obstacles) {
    if (is_in_the_way(obstacle, own.skeleton))
      furniture_.push_back({obstacle.place, obstacle.half_size, body_radius(own.skeleton)});
  }
}

Time WayFinder::arrival_at(const Vector2& point) const {
  return sets_off_ + finding.getting_going + from_seconds((point - origin_.position).norm() / gait_.speed);
}

bool WayFinder::has_room(const Vector2& point) const {
  return std::ranges::all_of(furniture_,
                             [&](const FloorPatch& patch) { return patch.distance_to(point) >= 0; });
}

float WayFinder::room_from(std::size_t actor) const {
  return body_radius(plan_.cast()[actor_].skeleton) + body_radius(plan_.cast()[actor].skeleton) +
         finding.passing_room;
}

std::optional<WalkAction> WayFinder::way_to(std::vector<Spot> spots) const {
  const auto hope = [&](const Spot& spot) { return spot.cost + (spot.position - origin_.position).norm(); };
  std::ranges::stable_sort(spots, {}, hope);
  std::optional<Way> best;
  int searches = 0;
  for (const Spot& spot : spots) {
    if (best && (best->cost <= hope(spot) || searches >= finding.most_searches)) break;
    std::optional<Way> way = way_to(spot, searches);
    if (way && (!best || way->cost < best->cost)) best = std::move(way);
  }
  return best ? std::optional(best->walk) : std::nullopt;
}

std::optional<WayFinder::Way> WayFinder::way_to(const Spot& spot, int& searches) const {
  std::optional<Way> brushing;
  for (const float margin : finding.margins) {
    Crossing crossing{origin_.position, spot.position, furniture_};
    std::vector<Vector2> tried;
    // Whoever is run into becomes an obstacle where that would happen, and the search is made again.
    for (int detour = 0; detour < finding.most_detours; ++detour) {
      ++searches;
      const std::vector<Vector2> corners = shortest_way(crossing, margin);
      if (corners.empty() || corners == tried) break;
      std::optional<Way> way = walk_along(crossing, corners, spot);
      if (!way) break;
      tried = corners;
      way->cost += finding.cost_of_squeezing * (finding.margins[0] - margin);
      const std::optional<Encounter> met = first_encounter(way->route);
      if (!met) return way;
      const Presence& other = plan_.cast()[met->actor];
      const bool walks = body_middle(other, met->time) != body_middle(other, met->time - finding.glance);
      for (int ahead = 0; ahead < (walks ? 3 : 1); ++ahead) {
        crossing.patches.push_back({{body_middle(other, met->time + ahead * finding.foresight)},
                                    Vector2::Zero(),
                                    room_from(met->actor)});
      }
      way->cost += finding.cost_of_brushing;
      if (walks && !brushing) brushing = std::move(way);
    }
  }
  return brushing;
}

std::optional<WayFinder::Way> WayFinder::walk_along(const Crossing& crossing,
                                                    std::span<const Vector2> corners,
                                                    const Spot& spot) const {
  for (const float leg_length : finding.leg_lengths) {
    Way way{walk_, {}, spot.cost};
    way.walk.heading = spot.heading;
    Vector2 from = origin_.position;
    Vector2 leg = Vector2::Zero();
    for (const Vector2& corner : corners) {
      leg = corner - from;
      const auto legs = static_cast<int>(std::min(std::ceil(leg.norm() / leg_length), finding.most_legs));
      for (int i = 1; i < legs; ++i)
        way.walk.points.emplace_back(from + leg * static_cast<float>(i) / static_cast<float>(legs));
      way.walk.points.push_back(corner);
      way.cost += leg.norm();
      from = corner;
    }
    if (spot.leeway > 0 && corners.size() == 1 && leg.norm() < finding.leeway_distance)
      way.walk.points.clear();
    const bool strides = leg.norm() > gait_.speed * gait_.step_seconds || corners.size() > 1;
    if (spot.heading && (strides || way.walk.points.empty()) &&
        std::abs(wrap_angle(*spot.heading - (strides ? heading_of(leg) : origin_.heading))) < spot.leeway) {
      way.walk.heading.reset();
    }
    Journey journey(gait_, sets_off_, origin_);
    journey.go(way.walk);
    journey.finish();
    way.route = journey.route();
    const bool clear = std::ranges::all_of(way.route.samples, [&](const Placement& place) {
      return std::ranges::all_of(crossing.patches, [&](const FloorPatch& patch) {
        return crossing.slack(patch, place.position, -finding.curve_tolerance) >= 0;
      });
    });
    if (clear) return way;
  }
  return std::nullopt;
}

std::optional<WayFinder::Encounter> WayFinder::first_encounter(const Route& route) const {
  std::optional<Encounter> first;
  for (std::size_t actor = 0; actor < plan_.cast().size(); ++actor) {
    if (actor == actor_) continue;
    const Presence& other = plan_.cast()[actor];
    // Two who already stand close may part.
    const float room =
        std::min(room_from(actor), (body_middle(other, route.start) - origin_.position).norm()) -
        1.5F * finding.curve_tolerance;
    const Time until = first ? first->time : route.end() + stays_;
    for (Time time = route.start; time < until; time += finding.glance) {
      const Vector2 there = body_middle(other, time);
      const bool makes_way = time > leaves_[actor] && (there - route.samples.back().position).norm() < room;
      if (makes_way || (there - route.at(time).position).norm() >= room) continue;
      first = {actor, time};
      break;
    }
  }
  return first;
}

void add_ring(const Vector2& middle, float radius, const Vector2& from, float cost,
              std::vector<Spot>& spots) {
  for (int i = 0; i < finding.ring_spots; ++i) {
    const float heading =
        heading_of(middle - from) + 2 * pi * static_cast<float>(i) / static_cast<float>(finding.ring_spots);
    spots.push_back({middle - turned({0, radius}, heading), wrap_angle(heading), cost, finding.ring_leeway});
  }
}

}  // namespace troupe
