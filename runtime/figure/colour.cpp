#include "runtime/figure/colour.h"

#include <cmath>

namespace troupe {

Vector3 linear(Colour colour) {
  const auto channel = [&](unsigned shift) {
    const float coded = static_cast<float>((colour.code >> shift) & 0xffU) / 255;
    return coded <= 0.04045F ? coded / 12.92F : std::pow((coded + 0.055F) / 1.055F, 2.4F);
  };
  return {channel(16), channel(8), channel(0)};
}

}  // namespace troupe
