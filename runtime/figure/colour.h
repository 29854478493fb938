#pragma once

#include <cstdint>

#include "runtime/body/rotation.h"

namespace troupe {

/// An sRGB colour, as 0xrrggbb.
struct Colour {
  std::uint32_t code = 0;

  bool operator==(const Colour&) const = default;
};

/// The share of red, green and blue light that the colour reflects.
Vector3 linear(Colour colour);

}  // namespace troupe
