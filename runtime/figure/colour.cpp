#include "runtime/figure/colour.h"

#include "runtime/picture/srgb.h"

namespace troupe {

Vector3 linear(Colour colour) {
  const auto channel = [&](unsigned shift) {
    return linear_from_srgb(static_cast<float>((colour.code >> shift) & 0xffU) / 255);
  };
  return {channel(16), channel(8), channel(0)};
}

}  // namespace troupe
