#include "runtime/scenery/resting_spots.h"

#include "runtime/scenery/sets.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct Resting {
  float grid = 0.04F;
  float most_cells = 60;  ///< Along a side.
  float from_edge = 0.03F;
  float between_things = 0.03F;
  float hand_room = 0.14F;  ///< From a taller thing.
  float crowding = 0.3F;    ///< A spot without that room counts as so much further from the wished one.
  float thin = 0.005F;
  float between_spots = 0.11F;
  std::size_t most_spots = 40;
  float same_level = 0.03F;
  float beside = 0.3F;  ///< Of a sitter's midline, which leaves room for the resting hands.
  float in_from_edge = 0.12F;
  float floor_grid = 0.2F;
  int floor_cells = 30;  ///< Each way from the wished spot.
  float standing_room = 0.4F;
  float half_seat = 0.17F;
};

constexpr Resting resting;

}  // namespace

std::vector<Vector3> spots_on(const Tabletop& tabletop, const Vector3& size,
                              std::span<const Obstacle> obstacles, const Vector2& wished) {
  const float radius = on_floor(size).mean() / 2;
  std::vector<const Obstacle*> things;
  for (const Obstacle& each : obstacles) {
    if (each.top > tabletop.height + 1e-4F && each.bottom > tabletop.height - resting.same_level &&
        each.bottom < tabletop.height + size.y())
      things.push_back(&each);
  }
  const float inset = std::min(radius + resting.from_edge, tabletop.half_size.minCoeff() - 1e-3F);
  const Vector2 half = tabletop.half_size.array() - inset;
  const Eigen::Array2i cells = (half.array() / resting.grid).ceil().min(resting.most_cells / 2).cast<int>();
  // Paper may slide partly under its neighbours.
  const float room = size.y() < resting.thin ? radius / 2 : radius + resting.between_things;
  std::vector<std::pair<float, Vector2>> free;
  for (int x = -cells.x(); x <= cells.x(); ++x) {
    for (int z = -cells.y(); z <= cells.y(); ++z) {
      const Vector2 local = half.array() * Eigen::Array2i(x, z).cast<float>() / cells.cast<float>();
      const Vector2 spot = tabletop.place.position + turned(local, tabletop.place.heading);
      const auto is_near = [&](const Obstacle* thing) { return distance_to(*thing, spot) < room; };
      const auto hinders = [&](const Obstacle* thing) {
        return thing->top > tabletop.height + size.y() + resting.same_level &&
               distance_to(*thing, spot) < radius + resting.hand_room;
      };
      if (distance_to(tabletop, spot) < 1e-3F - inset && std::ranges::none_of(things, is_near))
        free.emplace_back(
            (spot - wished).norm() + (std::ranges::any_of(things, hinders) ? resting.crowding : 0), spot);
    }
  }
  std::ranges::stable_sort(free, {}, &std::pair<float, Vector2>::first);
  std::vector<Vector3> spots;
  for (const auto& each : free) {
    const Vector2& spot = each.second;
    const auto is_near = [&](const Vector3& other) {
      return (on_floor(other) - spot).norm() < resting.between_spots;
    };
    if (spots.size() < resting.most_spots && std::ranges::none_of(spots, is_near))
      spots.emplace_back(spot.x(), tabletop.height, spot.y());
  }
  return spots;
}

std::vector<Tabletop> tops_named(const Scenery& scenery, std::string_view name) {
  std::vector<Tabletop> tops;
  std::ranges::copy_if(scenery.tabletops, std::back_inserter(tops),
                       [&](const Tabletop& top) { return top.name == name; });
  const Place* place = place_named(&scenery, name);
  const Prop* prop = prop_named(&scenery, name);
  if (!tops.empty() || place == nullptr || (prop != nullptr && (!place->seat_height || prop->pull > 0)))
    return tops;
  if (!place->seat_height) {
    std::ranges::copy_if(scenery.tabletops, std::back_inserter(tops), [&](const Tabletop& top) {
      return distance_to(top, on_floor(place->sight)) <= 0 &&
             std::abs(place->sight.y() - top.height) < resting.same_level;
    });
    return tops;
  }
  for (const Place& seat : scenery.places) {
    const auto bears_both = [&](const Obstacle& each) {
      return distance_to(each, seat.stand.position) == 0 && distance_to(each, place->stand.position) == 0;
    };
    if (seat.seat_height && (&seat == place || std::ranges::any_of(scenery.obstacles, bears_both)))
      tops.insert(&seat == place ? tops.begin() : tops.end(),
                  {seat.name, seat.stand, Vector2::Constant(resting.half_seat), *seat.seat_height});
  }
  return tops;
}

Vector2 spot_before(const Placement& seat, const Tabletop& tabletop, const Prop& prop, Side hand) {
  const bool is_central = prop.purpose == Purpose::type || prop.purpose == Purpose::dine;
  const float ahead =
      std::max(distance_to(tabletop, seat.position), 0.0F) + resting.in_from_edge + prop.size.z() / 3;
  return seat.position +
         turned({is_central ? 0 : outward(hand) * (resting.beside + prop.size.x() / 4), ahead}, seat.heading);
}

std::optional<Vector2> spot_on_floor(const Layout& layout, const Vector3& size, const Vector2& wished) {
  const float radius = on_floor(size).norm() / 2;
  std::optional<Vector2> best;
  for (int x = -resting.floor_cells; x <= resting.floor_cells; ++x) {
    for (int z = -resting.floor_cells; z <= resting.floor_cells; ++z) {
      const Vector2 spot = wished + resting.floor_grid * Eigen::Vector2i(x, z).cast<float>();
      const auto is_in = [&](const Obstacle& each) {
        return each.bottom < size.y() && distance_to(each, spot) < radius;
      };
      const auto is_on = [&](const Place& each) {
        return (each.stand.position - spot).norm() < radius + resting.standing_room;
      };
      if ((!best || (spot - wished).norm() < (*best - wished).norm()) &&
          std::ranges::none_of(layout.obstacles, is_in) && std::ranges::none_of(layout.places, is_on))
        best = spot;
    }
  }
  return best;
}

}  // namespace troupe
