#include "runtime/schedule/way_finding.h"

#include "runtime/motion/sitting.h"
#include "runtime/schedule/floor_plan.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct WayFinding {
  std::array<float, 3> margins = {0.16F, 0.07F,
                                  0.01F};  ///< Beyond the body's own room; the widest that fits.
  std::array<float, 3> leg_lengths = {1e9F, 0.8F, 0.3F};  ///< Shorter legs hold the curve nearer to them.
  float most_legs = 200;                                  ///< Between two corners.
  float curve_tolerance = 0.02F;
  int most_detours = 14;
  int most_searches = 60;         ///< After which, in a crowd, the best way so far will do.
  int utmost_searches = 60'000;   ///< After which no more is tried, though no way has been found.
  float searches_per_metre = 10;  ///< What a long way counts as, since it is slow to try.
  float long_way = 25;
  float cost_of_brushing = 1e5F;
  /// Over the cheapest spot's. All spots are tried with short waits before any is tried with a long one.
  std::array<float, 2> patience = {30, 1e4F};
  float cost_of_squeezing = 4;  ///< For each metre of margin given up.
  float wall_height = 2;
  float leeway_distance = 0.04F;
  Time getting_going = std::chrono::milliseconds(500);
  Time shortest_halt = std::chrono::milliseconds(600);  ///< Also the step by which longer ones are tried.
  Time longest_halt = std::chrono::minutes(2);
  float cost_of_waiting = 0.8F;     ///< For each second.
  float cost_of_impatience = 0.5F;  ///< For each second squared.
  float long_detour = 6;            ///< Past which one would rather squeeze through, or step aside and wait.
  std::array<float, 3> lay_by_distances = {0.8F, 1.5F, 2.5F};
  float widest_turn_at_furniture = radians(60);
  float cost_of_turning = 0.7F;    ///< For each radian, at a tight spot.
  float worth_of_courtesy = 1.5F;  ///< How much further one walks to keep out of others' space.
  int ring_spots = 12;
  float ring_leeway = radians(10);
};

constexpr WayFinding finding;

}  // namespace

WayFinder::WayFinder(const CastPlan& plan, CueId id, DepartureDelay departure_delay,
                     std::span<const Vector2> via)
    : walk_(*walk_of(plan.cue(id).action)),
      via_(via),
      traffic_(plan, id, departure_delay),
      gait_(plan.travel(id).gait),
      origin_(plan.travel(id).arrival),
      times_met_(plan.cast().size()) {
  const Cue& cue = plan.cue(id);
  const Presence& own = plan.cast()[id.actor];
  // An open cue has done no more than stop a walk, or stand up.
  sets_off_ = std::max(sets_off(cue), cue.start + plan.travel(id).length);
  Journey rising(gait_, sets_off_, origin_);
  get_up(own.skeleton, gait_, own.ground, rising);
  sets_off_ = rising.now();
  origin_ = rising.place();
  const std::vector<PropTrack> tracks = plan.prop_tracks();
  obstacles_ = obstacles_after(plan.program(), tracks);
  const SeatChange* seated = own.ground.seat_change_at(cue.start - Time(1));
  for (const Prop& chair : props_of(plan.program().scenery.get())) {
    const bool is_own =
        (walk_.goal && walk_.goal->name == chair.id) || (seated != nullptr && seated->sit.seat == chair.id);
    if (chair.pull == 0 || is_own || tracks[index_of(chair, plan.program())].back().state.is_open) continue;
    // The floor behind a chair is kept free only if it will be pulled out.
    if (!is_ever_sat_on(chair.id, plan.program()))
      std::erase_if(obstacles_, [&](const Obstacle& each) { return each.name == chair.id; });
    obstacles_.push_back(tucked_chair(chair));
  }
  for (const Obstacle& obstacle : obstacles_) {
    if (is_in_the_way(obstacle, own.skeleton))
      furniture_.push_back({obstacle.place, obstacle.half_size, body_radius(own.skeleton)});
  }
}

// Stepping aside takes time too.
float WayFinder::cost_of(const Standstill& standstill) const {
  const auto seconds = static_cast<float>(to_seconds(standstill.from + standstill.length - sets_off_));
  return seconds * (finding.cost_of_waiting + finding.cost_of_impatience * seconds);
}

Time WayFinder::arrival_at(const Vector2& point) const {
  return sets_off_ + finding.getting_going + from_seconds((point - origin_.position).norm() / gait_.speed);
}

bool WayFinder::has_room(const Vector2& point) const {
  return std::ranges::all_of(furniture_,
                             [&](const FloorPatch& patch) { return patch.distance_to(point) >= 0; });
}

std::optional<WalkAction> WayFinder::prompt_way_to(const Spot& spot) const {
  int searches = 0;
  const std::optional<Way> way = way_to(
      spot, spot.cost + (spot.position - origin_.position).norm() + finding.patience.front(), searches);
  return way && !way->brushes ? std::optional(courteous(*way)) : std::nullopt;
}

bool WayFinder::can_reach(const Vector2& point) const {
  return !shortest_way({origin_.position, point, furniture_}, finding.margins.back()).empty();
}

bool WayFinder::is_open_between(const Vector2& from, const Vector2& to) const {
  const Crossing step{from, to};
  return std::ranges::all_of(furniture_,
                             [&](const FloorPatch& patch) { return step.is_clear(patch, from, to, 0); });
}

bool WayFinder::is_walled_off(const Vector2& from, const Vector2& to) const {
  const Crossing sight{from, to};
  return std::ranges::any_of(obstacles_, [&](const Obstacle& each) {
    return each.top - each.bottom > finding.wall_height && !sight.is_clear(patch_of(each), from, to, 0);
  });
}

std::optional<std::size_t> WayFinder::most_in_the_way() const {
  const auto most = std::ranges::max_element(times_met_);
  return *most > 0 ? std::optional(static_cast<std::size_t>(most - times_met_.begin())) : std::nullopt;
}

std::optional<WalkAction> WayFinder::way_to(std::vector<Spot> spots) const {
  const auto hope = [&](const Spot& spot) { return spot.cost + (spot.position - origin_.position).norm(); };
  std::ranges::stable_sort(spots, {}, hope);
  std::optional<Way> best;
  int searches = 0;
  for (const float patience : finding.patience) {
    for (const Spot& spot : spots) {
      if (searches >= (best ? finding.most_searches : finding.utmost_searches) ||
          (best && best->cost <= hope(spot)))
        break;
      const bool had_none = !best;
      std::optional<Way> way = way_to(spot, best ? best->cost : hope(spots.front()) + patience, searches);
      if (way && !way->brushes && (!best || way->cost < best->cost)) best = std::move(way);
      // A first way that is long or slow leaves searches enough to look for a better one.
      if (had_none && best && best->cost > hope(spot) + finding.long_detour) searches = 0;
    }
    if (best) return courteous(std::move(*best));
  }
  return std::nullopt;
}

std::optional<WayFinder::Way> WayFinder::way_to(const Spot& spot, float most_cost, int& searches) const {
  std::optional<Way> best = way_after({origin_.position, sets_off_}, spot, searches);
  if (traffic_.still_from() <= sets_off_ || traffic_.is_taken_for_good(spot.position)) return best;
  // Nobody steps aside only to come back to a spot that was second best.
  if (spot.cost > 0 && spot.position == origin_.position) return best;
  const float to_beat = std::min(best ? best->cost : most_cost, most_cost);
  if (std::optional<Way> way = way_by_waiting(origin_.position, spot, to_beat, searches)) return way;
  const float straight = spot.cost + (spot.position - origin_.position).norm();
  if (!best || best->cost < straight + finding.long_detour) return best;
  for (const Vector2& lay_by : lay_bys(spot)) {
    if (std::optional<Way> way = way_by_waiting(lay_by, spot, to_beat, searches)) return way;
  }
  return best;
}

WalkAction WayFinder::courteous(Way way) const {
  if (has_via() || way.walk.halt) return std::move(way.walk);
  const Vector2& goal = way.spot.position;
  Crossing crossing{origin_.position, goal,
                    traffic_.social_spaces(origin_.position, goal, (sets_off_ + way.route.end()) / 2)};
  const auto intrudes = [&](const Placement& place) {
    return std::ranges::any_of(
        crossing.patches, [&](const FloorPatch& space) { return space.distance_to(place.position) < 0; });
  };
  if (std::ranges::none_of(way.route.samples, intrudes)) return std::move(way.walk);
  crossing.patches.insert(crossing.patches.end(), furniture_.begin(), furniture_.end());
  const std::vector<Vector2> corners = shortest_way(crossing, finding.margins[1]);
  std::optional<Way> wider =
      corners.empty() ? std::nullopt : walk_along({origin_.position, sets_off_}, crossing, corners, way.spot);
  // One who is already sent a long way round goes no further.
  const float direct = way.spot.cost + (goal - origin_.position).norm();
  const bool is_better =
      wider &&
      wider->cost < std::min(way.cost, direct + finding.worth_of_courtesy) + finding.worth_of_courtesy &&
      !traffic_.first_encounter(wider->route);
  return std::move((is_better ? *wider : way).walk);
}

std::vector<Vector2> WayFinder::lay_bys(const Spot& spot) const {
  std::vector<Spot> ring;
  for (const float distance : finding.lay_by_distances)
    add_ring(origin_.position, distance, spot.position, 0, ring);
  std::vector<Vector2> points;
  for (const Spot& each : ring) {
    if (has_room(each.position) && is_open_between(origin_.position, each.position))
      points.push_back(each.position);
  }
  return points;
}

std::optional<WayFinder::Way> WayFinder::way_by_waiting(const Vector2& position, const Spot& spot,
                                                        float most_cost, int& searches) const {
  if (searches >= finding.utmost_searches || traffic_.is_over_budget()) return std::nullopt;
  Journey stepping_aside(gait_, sets_off_, origin_);
  stepping_aside.walk({&position, 1});
  Standstill standstill{position, stepping_aside.now()};
  Time latest =
      std::min(traffic_.still_from() + finding.shortest_halt, standstill.from + finding.longest_halt);
  stepping_aside.wait(latest - standstill.from);
  if (const std::optional<Traffic::Encounter> met = traffic_.first_encounter(stepping_aside.route()))
    latest = std::min(latest, met->time);
  const float least_cost = spot.cost + (spot.position - position).norm();
  while (standstill.from + standstill.length < latest && searches < finding.utmost_searches) {
    standstill.length += std::max(finding.shortest_halt, standstill.length / 8);
    if (least_cost + cost_of(standstill) >= most_cost) break;
    std::optional<Way> way = way_after(standstill, spot, searches);
    if (way && !way->brushes && way->cost < most_cost) return way;
  }
  return std::nullopt;
}

std::optional<WayFinder::Way> WayFinder::way_after(const Standstill& standstill, const Spot& spot,
                                                   int& searches) const {
  std::optional<Way> brushing;
  std::optional<Way> clear;
  const float straight = spot.cost + cost_of(standstill) + (standstill.position - origin_.position).norm() +
                         (spot.position - standstill.position).norm();
  for (const float margin : finding.margins) {
    Crossing crossing{standstill.position, spot.position, furniture_};
    std::vector<Vector2> tried;
    // Whoever is run into becomes an obstacle where that would happen, and the search is made again.
    for (int detour = 0; detour < finding.most_detours; ++detour) {
      ++searches;
      const std::vector<Vector2> corners = corners_of(crossing, margin);
      if (corners.empty() || corners == tried) break;
      if (const float length = (spot.position - standstill.position).norm(); length > finding.long_way)
        searches += static_cast<int>(length * finding.searches_per_metre);
      std::optional<Way> way = walk_along(standstill, crossing, corners, spot);
      if (!way) break;
      tried = corners;
      way->cost += finding.cost_of_squeezing * (finding.margins[0] - margin);
      const std::optional<Traffic::Encounter> met = traffic_.first_encounter(way->route);
      if (!met) {
        if (!clear || way->cost < clear->cost) clear = std::move(way);
        break;
      }
      ++times_met_[met->actor];
      std::ranges::copy(traffic_.patches_for(*met), std::back_inserter(crossing.patches));
      if (!met->walks || brushing) continue;
      brushing = std::move(way);
      brushing->cost += finding.cost_of_brushing;
      brushing->brushes = true;
      // One who waits anyway waits a little longer, and does not also swerve.
      if (standstill.length > Time()) return clear ? clear : brushing;
    }
    if (clear && clear->cost < straight + finding.long_detour) break;
  }
  return clear ? clear : brushing;
}

std::vector<Vector2> WayFinder::corners_of(const Crossing& crossing, float margin) const {
  if (via_.empty()) return shortest_way(crossing, margin);
  std::vector<Vector2> corners;
  Crossing leg = crossing;
  const auto go_to = [&](const Vector2& point) {
    leg.to = point;
    const std::vector<Vector2> way = shortest_way(leg, margin);
    corners.insert(corners.end(), way.begin(), way.end());
    if (!way.empty()) leg.from = point;
    return !way.empty();
  };
  for (const Vector2& point : via_) {
    if (std::ranges::all_of(leg.patches,
                            [&](const FloorPatch& patch) { return patch.distance_to(point) >= margin; }))
      go_to(point);
  }
  return go_to(crossing.to) ? corners : std::vector<Vector2>();
}

std::optional<WayFinder::Way> WayFinder::walk_along(const Standstill& standstill, const Crossing& crossing,
                                                    std::span<const Vector2> corners,
                                                    const Spot& spot) const {
  const bool steps_aside = standstill.position != origin_.position;
  for (const float leg_length : finding.leg_lengths) {
    Way way{
        walk_, {}, spot.cost + cost_of(standstill) + (standstill.position - origin_.position).norm(), spot};
    way.walk.heading = spot.heading;
    if (steps_aside) way.walk.points.push_back(standstill.position);
    if (standstill.length > Time()) way.walk.halt = Halt{steps_aside ? 1U : 0U, standstill.length};
    Vector2 from = standstill.position;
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
    if (spot.leeway > 0 && !steps_aside && corners.size() == 1 && leg.norm() < finding.leeway_distance)
      way.walk.points.clear();
    if (spot.is_tight && spot.heading) {
      const float length = way.cost - spot.cost - cost_of(standstill);
      const bool is_short = !steps_aside && !way.walk.halt && length < longest_sidling(gait_);
      const float turn = std::abs(wrap_angle(*spot.heading - (is_short ? origin_.heading : heading_of(leg))));
      // One who turned on the spot would brush the furniture with a thigh.
      way.walk.sidles = is_short || turn > finding.widest_turn_at_furniture;
      way.cost += finding.cost_of_turning * turn;
    }
    const bool strides = leg.norm() > gait_.speed * gait_.step_seconds || corners.size() > 1;
    if (spot.heading && (strides || way.walk.points.empty()) &&
        std::abs(wrap_angle(*spot.heading - (strides ? heading_of(leg) : origin_.heading))) < spot.leeway) {
      way.walk.heading.reset();
    }
    Journey journey(gait_, sets_off_, origin_);
    journey.go(way.walk);
    journey.finish();
    way.route = journey.route();
    const auto onward = way.route.samples.begin() + std::min((standstill.from - sets_off_) / Route::interval,
                                                             std::ssize(way.route.samples));
    const bool clear = std::all_of(onward, way.route.samples.end(), [&](const Placement& place) {
      return std::ranges::all_of(crossing.patches, [&](const FloorPatch& patch) {
        return crossing.slack(patch, place.position, -finding.curve_tolerance) >= 0;
      });
    });
    if (clear) return way;
  }
  return std::nullopt;
}

Hindrance no_way_for(const CastPlan& plan, CueId id, const WayFinder& finder) {
  const std::optional<std::size_t> other = finder.most_in_the_way();
  return {Hindrance::Kind::no_way, id, other ? plan.program().actors[*other].id : ""};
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
