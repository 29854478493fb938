#pragma once

#include "runtime/formats/field_basics.h"

namespace troupe::program_fields {

constexpr const auto& names_of(TouchKind) { return touch_kind_names; }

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
}

}  // namespace troupe::program_fields
