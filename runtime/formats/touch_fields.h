#pragma once

#include "runtime/formats/field_basics.h"

namespace troupe::program_fields {

constexpr const auto& names_of(TouchKind) { return touch_kind_names; }
constexpr const auto& names_of(Handling) { return handling_names; }

void fields(auto& io, Is<TouchAction> auto& touch) {
  io("touch", touch.kind);
  io("partner", touch.partner);
  io("leads", touch.leads);
  io("hand", touch.hand);
  io("speed", touch.speed, speeds);
  io("hold", touch.hold);
  io("prop", touch.prop);
  io("approach", touch.approach);
  io("approach_length", touch.approach_length);
  io("meeting", touch.meeting, coordinates);
  optional_field(io, "any_hand", touch.is_any_hand);
  optional_field(io, "stays_seated", touch.stays_seated);
}

void fields(auto& io, Is<HandleAction> auto& handle) {
  io("handling", handle.kind);
  io("prop", handle.prop);
  io("onto", handle.onto);
  io("hand", handle.hand);
  io("any_hand", handle.is_any_hand);
  io("implied", handle.is_implied);
  io("speed", handle.speed, speeds);
  io("needless", handle.is_needless);
  io("approach", handle.approach);
  io("approach_length", handle.approach_length);
  io("position", handle.position, coordinates);
  io("heading", handle.heading, coordinates);
  io("reversed", handle.is_reversed);
}

void fields(auto& io, Is<UseAction> auto& use) {
  io("prop", use.prop);
  io("purpose", use.purpose);
  io("speed", use.speed, speeds);
  io("hold", use.hold);
}

}  // namespace troupe::program_fields
