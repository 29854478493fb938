#include "runtime/sound/audibility.h"

#include <Eigen/Core>
#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

struct Hearing {
  static constexpr float least_peak = -70;      ///< Decibels of full scale.
  static constexpr float narrowest_range = 12;  ///< Decibels from the background to the peak.
  static constexpr float widest_range = 45;
  static constexpr float faintest = 0.08F;  ///< Shares of that range, where loudness is 0 and 1.
  static constexpr float sure = 0.48F;
};

float decibels_of(float power) { return 10 * std::log10(std::max(power, 1e-12F)); }

}  // namespace

std::vector<float> loudness_of_frames(std::vector<float> powers) {
  if (powers.empty()) return {};
  std::vector<float> sorted = powers;
  std::ranges::sort(sorted);
  // A click is too short to count as the loudest sound.
  const std::size_t past_clicks = std::min(sorted.size() - 1, std::max<std::size_t>(3, sorted.size() / 200));
  const float peak = std::max(decibels_of(sorted[sorted.size() - 1 - past_clicks]), Hearing::least_peak);
  const float noise = std::clamp(decibels_of(sorted[sorted.size() / 25]), peak - Hearing::widest_range,
                                 peak - Hearing::narrowest_range);
  for (float& power : powers) {
    const float height = (decibels_of(power) - noise) / (peak - noise);
    power = std::clamp((height - Hearing::faintest) / (Hearing::sure - Hearing::faintest), 0.0F, 1.0F);
  }
  return powers;
}

SoundExtent extent_of(const Sound& sound) {
  const auto time_of = [&](std::size_t sample) {
    return from_seconds(static_cast<double>(sample) / sound.rate);
  };
  const auto block = static_cast<std::size_t>(sound.rate / 100);
  std::vector<float> powers(sound.samples.size() / block);
  for (std::size_t i = 0; i < powers.size(); ++i) {
    const Eigen::Map<const Eigen::ArrayXf> samples(&sound.samples[i * block],
                                                   static_cast<Eigen::Index>(block));
    powers[i] = (samples - samples.mean()).square().mean();
  }
  const std::vector<float> loudness = loudness_of_frames(std::move(powers));
  SoundExtent extent{time_of(sound.samples.size())};
  for (std::size_t i = 0; i < loudness.size(); ++i) {
    if (loudness[i] < 1) continue;
    if (extent.last_heard == Time()) extent.first_heard = time_of(i * block);
    extent.last_heard = time_of((i + 1) * block);
  }
  return extent;
}

}  // namespace troupe
