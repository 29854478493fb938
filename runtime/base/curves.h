#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

namespace troupe {

inline constexpr float pi = std::numbers::pi_v<float>;

constexpr float radians(float in_degrees) { return in_degrees * (pi / 180); }
constexpr float degrees(float in_radians) { return in_radians * (180 / pi); }

/// The same direction as `angle`, from -π to π.
inline float wrap_angle(float angle) { return std::remainder(angle, 2 * pi); }

/// From 0 to 1 with no speed at either end; constant outside.
constexpr float ease(float along) {
  const float x = std::clamp(along, 0.0F, 1.0F);
  return x * x * (3 - 2 * x);
}

/// 0 at `from` and 1 at `to`, eased. `to` may be the smaller.
constexpr float ease_between(float from, float to, float value) { return ease((value - from) / (to - from)); }

/// From 0 up to 1 and back to 0, with no speed at either end.
constexpr float bump(float along) {
  const float x = std::clamp(along, 0.0F, 1.0F);
  return 16 * x * x * (1 - x) * (1 - x);
}

}  // namespace troupe
