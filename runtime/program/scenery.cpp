#include "runtime/program/scenery.h"

namespace troupe {

const Place* place_named(const Scenery* scenery, std::string_view name) {
  if (scenery == nullptr || name.empty()) return nullptr;
  const auto found = std::ranges::find(scenery->places, name, &Place::name);
  return found != scenery->places.end() ? &*found : nullptr;
}

const Prop* prop_named(const Scenery* scenery, std::string_view id) {
  if (scenery == nullptr || id.empty()) return nullptr;
  const auto found = std::ranges::find(scenery->props, id, &Prop::id);
  return found != scenery->props.end() ? &*found : nullptr;
}

float distance_to(const Tabletop& tabletop, const Vector2& point) {
  const Vector2 local = turned(point - tabletop.place.position, -tabletop.place.heading);
  const float corner = tabletop.is_round ? tabletop.half_size.minCoeff() : 0;
  const Vector2 beyond = (local.cwiseAbs() - tabletop.half_size).array() + corner;
  return beyond.cwiseMax(0.0F).norm() + std::min(beyond.maxCoeff(), 0.0F) - corner;
}

SitAction sitting_on(const Place& seat, const Scenery& scenery, Stance stance) {
  const Prop* chair = prop_named(&scenery, seat.name);
  return {.seat_height = seat.seat_height,
          .seat = seat.name,
          .stance = stance,
          .tuck = chair != nullptr ? chair->pull : 0,
          .berth = stance == Stance::lie ? seat.berth : std::nullopt};
}

}  // namespace troupe
