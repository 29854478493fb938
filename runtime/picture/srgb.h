#pragma once

#include <cmath>

/// sRGB's curve, for values from 0 to 1.
namespace troupe {

inline float linear_from_srgb(float coded) {
  return coded <= 0.04045F ? coded / 12.92F : std::pow((coded + 0.055F) / 1.055F, 2.4F);
}

inline float srgb_from_linear(float light) {
  return light <= 0.0031308F ? 12.92F * light : 1.055F * std::pow(light, 1 / 2.4F) - 0.055F;
}

}  // namespace troupe
