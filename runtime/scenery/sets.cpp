#include "runtime/scenery/sets.h"

#include "runtime/scenery/built_in_sets.h"
#include "runtime/scenery/furniture.h"

namespace troupe {

Structure structure_of(SetKind set) {
  Structure structure;
  const Carpenter middle(structure);
  middle.place("middle", {0, 1.4, 0});
  if (set == SetKind::shop) build_shop(middle);
  if (set == SetKind::bar) build_bar(middle);
  if (set == SetKind::square) build_square(middle);
  structure.daylight = set == SetKind::bar ? 0.78F : set == SetKind::square ? 1.08F : 1;
  return structure;
}

void add_prop(Prop prop, Scenery& scenery) {
  const Structure structure = structure_of(prop);
  scenery.places.push_back(structure.places.front());
  if (!prop.holder) scenery.obstacles.push_back(structure.obstacles.front());
  scenery.props.push_back(std::move(prop));
}

void clear_places(Scenery& scenery) {
  constexpr float elbow_room = 0.35F;
  constexpr float step = 0.05F;
  constexpr int most_steps = 30;
  const auto is_clear = [&](const Vector2& spot) {
    return std::ranges::all_of(scenery.obstacles,
                               [&](const Obstacle& each) { return distance_to(each, spot) >= elbow_room; });
  };
  const std::span places = std::span(scenery.places).last(scenery.props.size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    for (int steps = 0; steps < most_steps && !places[i].seat_height; ++steps) {
      const Vector2 spot =
          places[i].stand.position + turned({0, step * static_cast<float>(steps)}, scenery.props[i].heading);
      if (!is_clear(spot)) continue;
      places[i].stand.position = spot;
      break;
    }
  }
}

float distance_to(const Obstacle& obstacle, const Vector2& point) {
  const Vector2 local = turned(point - obstacle.place.position, -obstacle.place.heading);
  return (local.cwiseAbs() - obstacle.half_size).cwiseMax(0.0F).norm();
}

}  // namespace troupe
