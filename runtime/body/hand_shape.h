#pragma once

#include <optional>
#include <string_view>

#include "runtime/body/pose.h"

namespace troupe {

/// How the digits are held. The defaults are a hand at rest.
struct HandShape {
  std::array<float, 5> curl = {0.2F, 0.16F, 0.22F, 0.27F, 0.32F};  ///< Thumb first; 0 straight, 1 closed.
  float spread = 0.1F;                                             ///< 0 together, 1 wide apart.
  float thumb_across = 0.3F;  ///< 0 beside the palm, 1 across it, -1 standing away from the fingers.

  bool operator==(const HandShape&) const = default;
};

/// Sets the angles of one hand's digits.
void shape_hand(Side side, const HandShape& shape, BodyPose& pose);

std::optional<HandShape> hand_shape_named(std::string_view name);

/// The index finger straight, the others closed.
HandShape pointing_hand();

}  // namespace troupe
