#pragma once

#include "runtime/program/placement.h"

namespace troupe {

/// The name of a target that is the camera, once it has been given the point of a lens.
inline constexpr std::string_view lens_name = "camera";

/// The heading in which one whose body has `heading` finds the viewer, for a line to the camera. That is +Z,
/// unless the speaker would have to look over a shoulder; the camera then comes round to the front.
inline float heading_of_viewer(float heading) {
  constexpr float widest_turn = radians(80);
  constexpr float easy_turn = radians(40);
  const float away = wrap_angle(heading);
  return std::abs(away) <= widest_turn ? 0 : away - std::copysign(easy_turn, away);
}

}  // namespace troupe
