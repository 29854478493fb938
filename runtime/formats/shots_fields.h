#pragma once

#include "runtime/formats/field_basics.h"
#include "runtime/program/shots.h"

namespace troupe::program_fields {

constexpr const auto& names_of(ShotKind) { return shot_names; }

constexpr const auto& names_of(SlideLayout) { return slide_layout_names; }

void fields(auto& io, Is<Shot> auto& shot) {
  io("kind", shot.kind);
  io("start", shot.start);
  io("end", shot.end);
  io("on", shot.on);
  io("over", shot.over);
  io("from", shot.from, coordinates);
  io("look", shot.look);
  io("field_of_view", shot.field_of_view, {0.01, 2.7});
  io("orbit", shot.orbit, {-7, 7});
  io("move", shot.move);
  io("zoom", shot.zoom, {0.25, 4});
  optional_field(io, "layout", shot.layout);
  io.require(shot.kind != ShotKind::free || shot.from, "a free shot needs 'from'");
}

void fields(auto& io, Is<Shots> auto& shots) { io("list", shots.list); }

}  // namespace troupe::program_fields
