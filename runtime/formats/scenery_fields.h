#pragma once

#include "runtime/formats/field_basics.h"
#include "runtime/program/scenery.h"

namespace troupe::program_fields {

constexpr const auto& names_of(SetKind) { return set_names; }
constexpr const auto& names_of(PropKind) { return prop_kind_names; }

/// A prop at the edge of the world reaches a little past it.
inline constexpr Range surroundings{-2 * limits::coordinate, 2 * limits::coordinate};
inline constexpr Range extents{0, 2 * limits::coordinate};

void fields(auto& io, Is<ModelAsset> auto& asset) {
  io("file", asset.file);
  io("companions", asset.companions);
}

void fields(auto& io, Is<Showing> auto& showing) {
  io("image", showing.picture.file);
  io("start", showing.start);
}

void fields(auto& io, Is<Prop> auto& prop) {
  io("id", prop.id);
  io("kind", prop.kind);
  io("position", prop.position, coordinates);
  io("heading", prop.heading, coordinates);
  io("size", prop.size, {0, 100});
  io("model", prop.model);
  io("showings", prop.showings);
  io("holder", prop.holder);
  io("hand", prop.hand);
  io.require(prop.model.has_value() == (prop.kind == PropKind::model), "only a prop of kind 'model' has one");
}

void fields(auto& io, Is<Place> auto& place) {
  io("name", place.name);
  io("position", place.stand.position, surroundings);
  io("heading", place.stand.heading, coordinates);
  io("sight", place.sight, surroundings);
  io("seat_height", place.seat_height, surroundings);
}

void fields(auto& io, Is<Obstacle> auto& obstacle) {
  io("name", obstacle.name);
  io("position", obstacle.place.position, surroundings);
  io("heading", obstacle.place.heading, coordinates);
  io("half_size", obstacle.half_size, extents);
  io("bottom", obstacle.bottom, surroundings);
  io("top", obstacle.top, surroundings);
}

void fields(auto& io, Is<Scenery> auto& scenery) {
  io("set", scenery.set);
  io("set_model", scenery.set_model);
  io("props", scenery.props);
  io("places", scenery.places);
  io("obstacles", scenery.obstacles);
}

}  // namespace troupe::program_fields
