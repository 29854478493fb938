#include "runtime/stage/gatherings/layout.h"

#include <numeric>

namespace troupe::gatherings {
namespace {

/// Lengths are metres, and costs count like them.
struct LayingOut {
  float from_furniture = 0.12F;
  float from_strangers = 0.75F;
  float from_talks = 0.3F;
  float breadth = 0.7F;  ///< Within it, one hides another.
  float cost_of_straying = 6;
  float ample = 1.8F;
  float worth_moving = 0.35F;
  float comfortable = 0.7F;  ///< Of spare room.
  int bearings = 24;
  float cost_of_crowding = 3;
  float cost_of_turning = 0.25F;  ///< For each radian.
  float cost_of_hiding = 2;       ///< One behind the other, as the audience sees them.
  float cost_of_backs = 0.6F;
  float public_zone = 3.66F;
  float shortest_curve = 1.6F;
  float seated_sight = radians(95);
  std::size_t most_layouts = 6;
  int rounds = 80;
};

constexpr LayingOut laying_out;

float turning_to(float heading, const Placement& place) {
  return std::abs(wrap_angle(heading - place.heading));
}

/// The walk is to end on the chosen heading, having entered the host's sight from the side.
std::optional<Vector2> approach_point(const Vector2& from, const Placement& goal, float bearing,
                                      float distance) {
  const float way = (goal.position - from).norm();
  const float slant = std::clamp(wrap_angle(goal.heading - bearing), -pi / 4, pi / 4);
  const Vector2 via =
      goal.position - turned({0, std::min(laying_out.public_zone - distance, way / 2.5F)}, bearing + slant);
  const float corner = std::abs(wrap_angle(heading_of(goal.position - via) - heading_of(via - from)));
  return way > laying_out.shortest_curve && distance < laying_out.public_zone && corner < radians(75)
             ? std::optional(via)
             : std::nullopt;
}

/// Each one's place round the ring. Those who come from afar go between the nearest two.
std::vector<std::size_t> ring_order(std::span<const Vector2> places, const Vector2& centre) {
  std::vector<std::size_t> order(places.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return heading_of(places[i] - centre); });
  std::vector<std::size_t> ranks(order.size());
  for (std::size_t rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
  return ranks;
}

/// Turns a ring a little, so that its members hide each other least.
float opened_to_audience(float phase, std::size_t count, float radius) {
  const float step = 2 * pi / static_cast<float>(count);
  const auto cost_of = [&](float turn) {
    float cost = laying_out.cost_of_turning * std::abs(turn);
    for (std::size_t a = 0; a < count; ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        const float apart = radius * std::abs(std::sin(phase + turn + step * static_cast<float>(a)) -
                                              std::sin(phase + turn + step * static_cast<float>(b)));
        cost += std::pow(std::max(0.0F, 1 - apart / laying_out.breadth), 2.0F);
      }
    }
    return cost;
  };
  return phase + std::ranges::min({0.0F, step / 8, -step / 8, step / 4, -step / 4}, {}, cost_of);
}

/// The way up the slope of the spare room.
Vector2 way_out(const FloorPlan& floor, std::size_t actor, const Vector2& point,
                std::span<const std::size_t> own) {
  const auto room = [&](float x, float z) { return spare_room(floor, actor, point + Vector2(x, z), own); };
  constexpr float probe = 0.02F;
  return Vector2(room(probe, 0) - room(-probe, 0), room(0, probe) - room(0, -probe)).normalized();
}

}  // namespace

float spare_room(const FloorPlan& floor, std::size_t actor, const Vector2& point,
                 std::span<const std::size_t> own) {
  float spare = floor.clearance(actor, point) - laying_out.from_furniture;
  for (std::size_t other = 0; other < floor.size(); ++other) {
    if (other != actor && std::ranges::count(own, other) == 0)
      spare = std::min(spare, (floor.resting_middle(other) - point).norm() - laying_out.from_strangers);
  }
  for (const FloorPlan::Talk& talk : floor.talks()) {
    const auto is_own = [&](std::size_t other) {
      return other == actor || std::ranges::count(own, other) > 0;
    };
    if (std::ranges::none_of(talk.actors, is_own))
      spare = std::min(spare, talk.patch.distance_to(point) - laying_out.from_talks);
  }
  return spare;
}

float hiding_at(const FloorPlan& floor, std::size_t actor, const Vector2& point) {
  float hiding = 0;
  for (std::size_t other = 0; other < floor.size(); ++other) {
    if (other != actor)
      hiding =
          std::max(hiding, 1 - std::abs(floor.resting_middle(other).x() - point.x()) / laying_out.breadth);
  }
  return hiding;
}

bool is_behind_seat(const FloorPlan& floor, std::size_t actor, const Vector2& point) {
  const Placement seat = floor.rest(actor);
  return floor.is_seated(actor) &&
         turning_to(heading_of(point - seat.position), seat) > laying_out.seated_sight;
}

std::optional<Vector2> roomier_spot(const FloorPlan& floor, std::size_t host, std::size_t mover) {
  const Vector2 here = floor.rest(host).position;
  const std::array own = {mover};
  const auto from_others = [&](const Vector2& point) {
    float least = laying_out.ample;
    for (std::size_t other = 0; other < floor.size(); ++other) {
      // Depth parts people less than breadth does, as the audience sees them.
      const Vector2 apart = (floor.resting_middle(other) - point).cwiseProduct(Vector2(1, 0.6F));
      if (other != host && other != mover) least = std::min(least, apart.norm());
    }
    return least - laying_out.cost_of_straying / 2 * floor.beyond_reach(point);
  };
  std::optional<Vector2> best;
  float most = from_others(here) + laying_out.worth_moving;
  for (const float distance : {0.9F, 1.5F, 2.1F, 2.7F}) {
    for (int step = 0; step < laying_out.bearings; ++step) {
      const Vector2 spot = here + turned({0, distance}, 2 * pi * static_cast<float>(step) /
                                                            static_cast<float>(laying_out.bearings));
      const float merit = from_others(spot) - 0.1F * distance;
      if (merit > most && spare_room(floor, host, spot, own) > 0.2F &&
          (floor.resting_middle(mover) - spot).norm() > laying_out.from_strangers)
        std::tie(most, best) = std::pair(merit, spot);
    }
  }
  return best;
}

std::vector<PairLayout> pair_layouts(const FloorPlan& floor, const PairWish& wish) {
  const Placement mover = floor.rest(wish.mover);
  const Placement host = floor.rest(wish.host);
  const std::array own = {wish.mover, wish.host};
  const bool sits = floor.is_seated(wish.host) || wish.host_stays;
  std::vector<std::pair<float, PairLayout>> found;
  for (int step = 0; step < laying_out.bearings; ++step) {
    const float bearing = heading_of(host.position - mover.position) +
                          2 * pi * static_cast<float>(step) / static_cast<float>(laying_out.bearings);
    const Vector2 ahead = turned({0, 1}, bearing);
    const float retreat = spare_room(floor, wish.host, host.position + ahead * wish.retreat, own) > 0 && !sits
                              ? wish.retreat
                              : 0;
    const Vector2 spot = host.position - ahead * (wish.distance - retreat);
    const float room = spare_room(floor, wish.mover, spot, own);
    float between = HUGE_VALF;
    for (const float part : {0.25F, 0.5F, 0.75F})
      between = std::min(between, spare_room(floor, wish.mover, spot + part * (host.position - spot), own) +
                                      (sits ? 1.0F : 0.2F));
    if (room < 0 || between < 0 || (sits && turning_to(bearing + pi, host) > radians(80))) continue;
    for (const float sign : {1.0F, -1.0F}) {
      const auto turn = [&](double angle, float deviation, float side) {
        return sign * (static_cast<float>(angle) + deviation * side);
      };
      PairLayout layout{
          {spot, wrap_angle(bearing + turn(wish.turns.initiator, wish.deviations[0], 1))},
          {host.position + ahead * retreat,
           wrap_angle(bearing + pi +
                      turn(wish.turns.receiver, wish.deviations[1], wish.turns.receiver > 0 ? 1 : -1))}};
      if (sits) layout.host = host;
      layout.via = approach_point(mover.position, layout.mover, bearing, wish.distance);
      const float way = (spot - mover.position).norm();
      const Placement arriving =
          way > laying_out.shortest_curve ? Placement{spot, heading_of(spot - mover.position)} : mover;
      found.emplace_back(
          way + laying_out.cost_of_crowding * std::max(0.0F, laying_out.comfortable - room) +
              laying_out.cost_of_turning *
                  (turning_to(layout.mover.heading, arriving) + turning_to(layout.host.heading, host)) +
              laying_out.cost_of_hiding * (ahead.y() * ahead.y() + hiding_at(floor, wish.mover, spot)) +
              laying_out.cost_of_straying * floor.beyond_reach(spot) -
              laying_out.cost_of_backs * (std::cos(layout.mover.heading) + std::cos(layout.host.heading)) / 2,
          layout);
    }
  }
  std::ranges::stable_sort(found, {}, &std::pair<float, PairLayout>::first);
  std::vector<PairLayout> layouts;
  for (std::size_t i = 0; i < std::min(found.size(), laying_out.most_layouts); ++i)
    layouts.push_back(found[i].second);
  return layouts;
}

std::optional<std::vector<Vector2>> ring_layout(const FloorPlan& floor, const RingWish& wish) {
  const std::size_t count = wish.actors.size();
  std::vector<Vector2> places;
  Vector2 centre = Vector2::Zero();
  float settled = 0;
  for (std::size_t i = 0; i < count; ++i) {
    places.push_back(floor.rest(wish.actors[i]).position);
    const float weight = 1.001F - wish.mobility[i];
    centre += weight * places.back();
    settled += weight;
  }
  centre /= settled;
  const std::vector<std::size_t> ranks = ring_order(places, centre);
  const float share = pi / static_cast<float>(count);
  const auto length = [&](std::size_t a, std::size_t b) {
    const float apart = std::abs(static_cast<float>(ranks[a]) - static_cast<float>(ranks[b]));
    return wish.distance(a, b) * (wish.is_between_neighbours ? std::sin(apart * share) / std::sin(share) : 1);
  };
  // They start on a true ring in their present order, so that the springs cannot tangle.
  Vector2 phase = Vector2::Zero();
  for (std::size_t i = 0; i < count; ++i)
    phase += turned((places[i] - centre).normalized(), -2 * share * static_cast<float>(ranks[i]));
  const float radius = wish.distance(0, 1) / (2 * std::sin(share));
  const float start = opened_to_audience(heading_of(phase), count, radius);
  Vector2 shift = Vector2::Zero();
  std::vector<Vector2> ring;
  for (std::size_t i = 0; i < count; ++i) {
    ring.emplace_back(centre + turned({0, radius}, start + 2 * share * static_cast<float>(ranks[i])));
    shift += (1.001F - wish.mobility[i]) / settled * (places[i] - ring.back());
  }
  for (std::size_t i = 0; i < count; ++i)
    places[i] = wish.mobility[i] > 0 ? Vector2(ring[i] + shift) : places[i];
  if (std::ranges::count(wish.mobility, 0.0F) == 1) {
    // The ring swings round in front of one who is seated.
    const auto seated =
        static_cast<std::size_t>(std::ranges::find(wish.mobility, 0.0F) - wish.mobility.begin());
    const Placement seat = floor.rest(wish.actors[seated]);
    const float aside = wrap_angle(heading_of(centre - ring[seated]) - seat.heading);
    const float swing = std::clamp(aside, -pi / 4, pi / 4) - aside;
    for (Vector2& place : places) place = seat.position + turned(place - seat.position, swing);
  }

  for (int round = 0; round < laying_out.rounds; ++round) {
    for (std::size_t i = 0; i < count; ++i) {
      if (wish.mobility[i] == 0) continue;
      Vector2 sum = Vector2::Zero();
      for (std::size_t j = 0; j < count; ++j)
        sum += j == i ? Vector2::Zero()
                      : Vector2(places[j] + (places[i] - places[j]).normalized() * length(i, j));
      places[i] += 0.5F * (sum / static_cast<float>(count - 1) - places[i]);
      if (const float room = spare_room(floor, wish.actors[i], places[i], wish.actors); room < 0.02F)
        places[i] += (0.02F - room) * way_out(floor, wish.actors[i], places[i], wish.actors);
    }
  }
  for (std::size_t i = 0; i < count; ++i) {
    if (wish.mobility[i] > 0 && spare_room(floor, wish.actors[i], places[i], wish.actors) < -0.05F)
      return std::nullopt;
    for (std::size_t j = 0; j < i; ++j) {
      const float gap = (places[i] - places[j]).norm();
      if (gap < FloorPlan::bodily_room + 0.08F || gap > 2 * length(i, j) + 0.5F ||
          is_behind_seat(floor, wish.actors[i], places[j]) ||
          is_behind_seat(floor, wish.actors[j], places[i]))
        return std::nullopt;
    }
  }
  return places;
}

}  // namespace troupe::gatherings
