#include "runtime/scenery/sets.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct Arranging {
  float step = 0.05F;
  float elbow_room = 0.35F;
  int most_steps = 30;
  float at_table_within = 0.6F;  ///< From the middle of a seat to the table's edge.
  float room_to_stand = 0.68F;   ///< Likewise, with space for a body between the two.
  float least_pull = 0.08F;
  float widest_chair = 0.8F;
  float flat_below = 0.06F;
  float widest_in_palm = 0.12F;
};

constexpr Arranging arranging;

float pull_for(const Prop& chair, const Placement& seat, const Scenery& scenery) {
  float pull = 0;
  for (const Tabletop& table : scenery.tabletops) {
    const float away = distance_to(table, seat.position);
    const bool is_ahead = distance_to(table, seat.position + turned({0, away + 0.1F}, seat.heading)) < 0.03F;
    if (table.has_knee_room && away > 0 && away < arranging.at_table_within && is_ahead)
      pull = std::max(pull, arranging.room_to_stand - away);
  }
  const auto is_blocked = [&](const Obstacle& other) {
    const Vector2 back = seat.position - turned({0, pull + chair.size.z() / 2}, seat.heading);
    return other.name != chair.id && other.bottom < chair.size.y() && distance_to(other, back) == 0;
  };
  while (pull > 0 && std::ranges::any_of(scenery.obstacles, is_blocked)) pull -= arranging.step;
  return pull < arranging.least_pull ? 0 : pull;
}

}  // namespace

void add_layout(const Layout& own, const Prop& prop, Layout& layout) {
  const float lift = prop.position.y();
  const auto spot = [&](const Vector2& local) -> Vector2 {
    return on_floor(prop.position) + turned(local, prop.heading);
  };
  const auto move = [&](Placement& place) {
    place = {spot(place.position), wrap_angle(place.heading + prop.heading)};
  };
  for (Place place : own.places) {
    move(place.stand);
    place.sight = prop.position + turn_about(Vector3::UnitY(), prop.heading) * place.sight;
    if (place.seat_height) *place.seat_height += lift;
    if (place.berth) move(*place.berth);
    if (place.outside) place.outside = spot(*place.outside);
    std::erase_if(layout.places, [&](const Place& other) { return other.name == place.name; });
    layout.places.push_back(std::move(place));
  }
  if (prop.holder) return;
  for (Obstacle obstacle : own.obstacles) {
    move(obstacle.place);
    obstacle.bottom += lift;
    obstacle.top += lift;
    layout.obstacles.push_back(std::move(obstacle));
  }
  for (Tabletop tabletop : own.tabletops) {
    move(tabletop.place);
    tabletop.height += lift;
    layout.tabletops.push_back(std::move(tabletop));
  }
}

void clear_places(Scenery& scenery) {
  const auto is_clear = [&](const Vector2& spot) {
    return std::ranges::all_of(scenery.obstacles, [&](const Obstacle& each) {
      return distance_to(each, spot) >= arranging.elbow_room;
    });
  };
  for (Place& place : scenery.places) {
    const Prop* prop = place.seat_height || place.outside ? nullptr : prop_named(&scenery, place.name);
    for (int steps = 0; prop != nullptr && steps < arranging.most_steps; ++steps) {
      const Vector2 spot =
          place.stand.position + turned({0, arranging.step * static_cast<float>(steps)}, prop->heading);
      if (!is_clear(spot)) continue;
      place.stand.position = spot;
      break;
    }
  }
}

void make_room_at_tables(Scenery& scenery) {
  for (Prop& chair : scenery.props) {
    const auto seat = std::ranges::find(scenery.places, chair.id, &Place::name);
    if (seat == scenery.places.end() || !seat->seat_height || chair.size.x() > arranging.widest_chair)
      continue;
    chair.pull = pull_for(chair, seat->stand, scenery);
    const Vector2 back = turned({0, -chair.pull}, chair.heading);
    seat->stand.position += back;
    for (Obstacle& obstacle : scenery.obstacles) {
      if (obstacle.name == chair.id) obstacle.place.position += back;
    }
  }
}

float distance_to(const Obstacle& obstacle, const Vector2& point) {
  const Vector2 local = turned(point - obstacle.place.position, -obstacle.place.heading);
  return (local.cwiseAbs() - obstacle.half_size).cwiseMax(0.0F).norm();
}

Grip usual_grip(const Vector3& size, std::optional<GripStyle> style) {
  const GripStyle chosen = style.value_or(size.y() >= arranging.flat_below      ? GripStyle::side
                                          : size.x() > arranging.widest_in_palm ? GripStyle::edge
                                                                                : GripStyle::palm);
  if (chosen == GripStyle::handle) return {chosen, {0, 0.97F * size.y(), 0}, 0.02F};
  return {chosen, {0, size.y() / 2, 0}, chosen == GripStyle::palm ? size.y() : size.x()};
}

}  // namespace troupe
