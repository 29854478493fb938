#pragma once

#include "runtime/formats/field_basics.h"
#include "runtime/program/scenery.h"

namespace troupe::program_fields {

constexpr const auto& names_of(GripStyle) { return grip_style_names; }

/// A prop at the edge of the world reaches a little past it.
inline constexpr Range surroundings{-2 * limits::coordinate, 2 * limits::coordinate};
inline constexpr Range directions{-1.001, 1.001};
inline constexpr Range colours{0, 0xffffff};
inline constexpr Range extents{0, 2 * limits::coordinate};

void fields(auto& io, Is<ModelAsset> auto& asset) {
  io("file", asset.file);
  io("companions", asset.companions);
  if (io.has_or("unit", asset.fit.unit != 1)) io("unit", asset.fit.unit, {1e-3F, 100});
  optional_field(io, "z_up", asset.fit.is_z_up);
  optional_field(io, "floor", asset.fit.floor, coordinates);
}

void fields(auto& io, Is<PictureAsset> auto& asset) {
  fields(io, asset.file);
  io("page", asset.page, {1, 1e6});
}

void fields(auto& io, Is<Colour> auto& colour) { io("code", colour.code, colours); }

void fields(auto& io, Is<Showing> auto& showing) {
  io("image", showing.image);
  io("start", showing.start);
  optional_field(io, "text", showing.text);
}

void fields(auto& io, Is<Lamp> auto& lamp) {
  io("position", lamp.position, coordinates);
  io("reach", lamp.reach, speeds);
  io("light", lamp.light, factors);
}

void fields(auto& io, Is<Wall> auto& wall) { io("plane", wall.coeffs(), surroundings); }

void fields(auto& io, Is<Structure> auto& structure) {
  io("solids", structure.solids);
  io("walls", structure.walls);
  io("lamps", structure.lamps);
  io.require(std::ranges::all_of(
                 structure.solids,
                 [&](const Solid& each) { return !each.wall || *each.wall < structure.walls.size(); }),
             "a solid belongs to a wall that there is not");
}

void fields(auto& io, Is<Lighting> auto& lighting) {
  io("sky", lighting.sky, factors);
  io("bounce", lighting.bounce, factors);
  io("key", lighting.key, factors);
  io("to_key", lighting.to_key, directions);
  io("zenith", lighting.zenith.code, colours);
  io("horizon", lighting.horizon.code, colours);
}

void fields(auto& io, Is<Grip> auto& grip) {
  io("style", grip.style);
  io("middle", grip.middle, coordinates);
  io("width", grip.width, factors);
}

void fields(auto& io, Is<Hinge> auto& hinge) {
  io("point", hinge.point, coordinates);
  io("axis", hinge.axis, directions);
  io("angle", hinge.angle, coordinates);
  io("handle", hinge.handle, coordinates);
}

void fields(auto& io, Is<Page> auto& page) {
  io("middle", page.middle, coordinates);
  io("rotation", page.rotation.coeffs(), directions);
  io("size", page.size, extents);
  io("ink", page.ink.code, colours);
  io("glows", page.glows);
  io("swings", page.swings);
}

void fields(auto& io, Is<Prop> auto& prop) {
  io("id", prop.id);
  io("kind", prop.kind);
  io("position", prop.position, coordinates);
  io("heading", prop.heading, coordinates);
  io("size", prop.size, extents);
  io("model", prop.model);
  io("showings", prop.showings);
  io("holder", prop.holder);
  io("hand", prop.hand);
  optional_field(io, "reversed", prop.is_reversed);
  optional_field(io, "open", prop.is_open);
  optional_field(io, "rides_on", prop.rides_on);
  io("grip", prop.grip);
  io("hinge", prop.hinge);
  io("page", prop.page);
  io("purpose", prop.purpose);
  io("tray_height", prop.tray_height, coordinates);
  optional_field(io, "pull", prop.pull, shares);
  if (io.has_or("structure", !prop.structure.solids.empty())) io("structure", prop.structure);
}

void fields(auto& io, Is<Tabletop> auto& tabletop) {
  io("name", tabletop.name);
  io("position", tabletop.place.position, surroundings);
  io("heading", tabletop.place.heading, coordinates);
  io("half_size", tabletop.half_size, extents);
  io("height", tabletop.height, surroundings);
  io("round", tabletop.is_round);
  io("knee_room", tabletop.has_knee_room);
}

void fields(auto& io, Is<Place> auto& place) {
  io("name", place.name);
  io("position", place.stand.position, surroundings);
  io("heading", place.stand.heading, coordinates);
  io("sight", place.sight, surroundings);
  io("seat_height", place.seat_height, surroundings);
  io("berth", place.berth);
  io("outside", place.outside, surroundings);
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
  if (io.has_or("tabletops", !scenery.tabletops.empty())) io("tabletops", scenery.tabletops);
  io("lighting", scenery.lighting);
  io("structure", scenery.structure);
  io("background", scenery.background);
  optional_field(io, "transparent", scenery.is_transparent);
}

}  // namespace troupe::program_fields
