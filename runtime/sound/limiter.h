#pragma once

#include <cstddef>
#include <span>

namespace troupe {

struct LimiterModel {
  static constexpr float ceiling = 0.84F;  ///< -1.5 dB, which leaves room for a codec's overshoot.
  static constexpr std::size_t step = 48;  ///< Samples from one value of the gain to the next.
  static constexpr std::size_t reach = 8;  ///< Steps over which the gain falls before a peak, or recovers.
  /// A sample's gain depends on no sample that is further away than this.
  static constexpr std::size_t context = 2 * (reach + 1) * step;
};

/// Turns the level down smoothly around each peak that passes the ceiling, and changes nothing elsewhere.
/// The length is a whole number of steps.
void limit_peaks(std::span<float> samples);

}  // namespace troupe
