#include "runtime/stage/gatherings/steering.h"

#include "runtime/schedule/shortest_way.h"

namespace troupe::gatherings {
namespace {

/// Lengths are metres.
struct Steering {
  std::array<double, 3> speeds = {1, 1.25, 0.75};
  std::array<double, 4> waits = {0, 0.7, 1.5, 2.5};  ///< Seconds before setting off.
  std::array<float, 4> swerves = {0.6F, -0.6F, 1.1F, -1.1F};
  float short_move = 0.7F;  ///< Is made straight.
  float tight_berth = 0.58F;
  float leg = 0.9F;  ///< Shorter legs hold a curve nearer to its corners.
  float most_legs = 40;
  Time patience = std::chrono::milliseconds(4400);  ///< Within it, a walker gets on by at least the next.
  float least_advance = 0.15F;
  double cost_of_a_straight_approach = 0.6;
  double urgency_of_cutting_in = 0.3;
};

constexpr Steering steering;

using Corners = std::vector<Vector2>;

struct Candidate {
  const Corners* corners;
  social::Manoeuvre manoeuvre;
  double speed;
  Time wait;
  double least_cost;
};

class Steerer {
 public:
  Steerer(const FloorPlan& floor, const WalkRequest& request)
      : floor_(floor),
        request_(request),
        from_(floor.rest(request.actor).position),
        start_(std::max(request.earliest, floor.still_from(request.actor))) {
    for (std::size_t other = 0; other < floor.size(); ++other)
      has_traffic_ |= other != request.actor && floor.still_from(other) > start_;
  }

  std::optional<Way> run() {
    find_paths();
    std::vector<Candidate> candidates = all_candidates();
    std::ranges::stable_sort(candidates, {}, &Candidate::least_cost);
    std::optional<Way> best;
    double least = HUGE_VAL;
    for (const Candidate& candidate : candidates) {
      if (candidate.least_cost >= least) break;
      Way way = floor_.way_of(request_.actor,
                              {.points = *candidate.corners,
                               .style = request_.style,
                               .speed = request_.speed * candidate.speed,
                               .heading = request_.goal.heading},
                              start_ + candidate.wait);
      if (dithers(way.route) || !floor_.is_safe(request_.actor, way.route)) continue;
      const double cost =
          candidate.least_cost + cost_of({.urgency = urgency_of(way.route)}, request_.weights);
      if (cost >= least) continue;
      least = cost;
      best = std::move(way);
    }
    return best;
  }

 private:
  Crossing crossing_to(const Vector2& from, const Vector2& to, bool is_polite) const {
    Crossing crossing{from, to, floor_.furniture(request_.actor)};
    for (std::size_t other = 0; other < floor_.size(); ++other) {
      const float berth = std::max(steering.tight_berth + (floor_.is_seated(other) ? 0.15F : 0),
                                   is_polite ? request_.personal_space[other] : 0);
      if (other != request_.actor)
        crossing.patches.push_back({{floor_.resting_middle(other)}, Vector2::Zero(), berth});
    }
    if (is_polite)
      crossing.patches.insert(crossing.patches.end(), request_.talks.begin(), request_.talks.end());
    return crossing;
  }

  void add_path(Corners corners) {
    if (!corners.empty() && std::ranges::find(paths_, corners) == paths_.end())
      paths_.push_back(std::move(corners));
  }

  Corners in_short_legs(const Corners& corners) const {
    Corners points;
    Vector2 from = from_;
    for (const Vector2& corner : corners) {
      const float legs = std::min(std::ceil((corner - from).norm() / steering.leg), steering.most_legs);
      for (int leg = 1; leg < static_cast<int>(legs); ++leg)
        points.emplace_back(from + (corner - from) * static_cast<float>(leg) / legs);
      points.push_back(from = corner);
    }
    return points;
  }

  void find_paths() {
    const Vector2& to = request_.goal.position;
    if ((to - from_).norm() < Journey::same_place) return paths_.assign(1, {});
    if ((to - from_).norm() < steering.short_move) add_path({to});
    const Corners direct = shortest_way(crossing_to(from_, to, false), 0.04F);
    add_path(direct);
    if (direct.empty() || (to - from_).norm() < steering.short_move) return;
    add_path(in_short_legs(direct));
    add_path(shortest_way(crossing_to(from_, to, true), 0.12F));
    if (request_.via && floor_.clearance(request_.actor, *request_.via) > 0.1F) {
      Corners curved = shortest_way(crossing_to(from_, *request_.via, true), 0.12F);
      curved.push_back(to);
      if (curved.size() > 1) add_path(std::move(curved));
    }
    if (!has_traffic_) return;
    const Vector2 leg = direct.front() - from_;
    for (const float swerve : steering.swerves) {
      Corners swerving = direct;
      swerving.insert(swerving.begin(), from_ + leg / 2 + turned(leg.normalized(), pi / 2) * swerve);
      if (leg.norm() > 2 * std::abs(swerve)) add_path(std::move(swerving));
    }
  }

  float length_of(const Corners& corners) const {
    float length = 0;
    for (std::size_t i = 0; i < corners.size(); ++i)
      length += (corners[i] - (i > 0 ? corners[i - 1] : from_)).norm();
    return length;
  }

  std::vector<Candidate> all_candidates() const {
    std::vector<Candidate> candidates;
    for (const Corners& corners : paths_) {
      const float length = length_of(corners);
      // The angle of a single swerve that is as much longer than the direct way.
      const double turn = length > 0 ? std::acos(std::min(1.0F, length_of(paths_.front()) / length)) : 0;
      const bool is_curved =
          !request_.via || (corners.size() > 1 && corners[corners.size() - 2] == *request_.via);
      const double seconds = 1 + length / request_.speed;
      for (const double speed : steering.speeds) {
        for (const double wait : steering.waits) {
          if (!has_traffic_ && (speed != 1 || wait != 0)) continue;
          const social::Manoeuvre manoeuvre{
              turn, wait > 0 ? std::min(speed, 1.0) * seconds / (seconds + wait) : speed};
          if (wait > 0 && speed != 1) continue;
          candidates.push_back({&corners, manoeuvre, speed, from_seconds(wait),
                                cost_of(manoeuvre, request_.weights) +
                                    (is_curved ? 0 : steering.cost_of_a_straight_approach)});
        }
      }
    }
    return candidates;
  }

  bool dithers(const Route& route) const {
    for (Time time = start_; time + steering.patience <= route.end(); time += steering.patience / 20) {
      if ((route.at(time + steering.patience).position - route.at(time).position).norm() <
          steering.least_advance)
        return true;
    }
    return false;
  }

  double urgency_of(const Route& route) const {
    Time first = route.end();
    for (std::size_t other = 0; other < floor_.size(); ++other) {
      if (other == request_.actor) continue;
      const float at_the_end = (floor_.resting_middle(other) - request_.goal.position).norm() - 0.1F;
      first = floor_.first_within(route, other, std::min(request_.personal_space[other], at_the_end), first)
                  .value_or(first);
    }
    const bool cuts_in = std::ranges::any_of(request_.talks, [&](const FloorPatch& talk) {
      const float least =
          std::min({0.0F, talk.distance_to(from_), talk.distance_to(request_.goal.position)}) - 0.05F;
      return std::ranges::any_of(
          route.samples, [&](const Placement& place) { return talk.distance_to(place.position) < least; });
    });
    return 1 - progress(first, route.start, route.end()) + (cuts_in ? steering.urgency_of_cutting_in : 0);
  }

  const FloorPlan& floor_;
  const WalkRequest& request_;
  Vector2 from_;
  Time start_;
  bool has_traffic_ = false;
  std::vector<Corners> paths_;  ///< The most direct is first.
};

}  // namespace

std::optional<Way> steer(const FloorPlan& floor, const WalkRequest& request) {
  return Steerer(floor, request).run();
}

}  // namespace troupe::gatherings
