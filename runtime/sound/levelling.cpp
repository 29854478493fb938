#include "runtime/sound/levelling.h"

#include <ebur128.h>
#include <algorithm>
#include <cmath>

#include "runtime/sound/resampling.h"
#include "runtime/sound/soundtrack.h"

namespace troupe {
namespace {

struct LoudnessModel {
  static constexpr double target_lufs = -16;
  static constexpr double greatest_gain_decibels = 40;  ///< What is quieter still is noise.
  /// EBU R 128 measures blocks of 0.4 s, so a short sound is measured in a loop of at least this many
  /// samples.
  static constexpr std::size_t least_measured = std::size_t{3} * soundtrack_rate;
};

/// Minus infinity for silence.
Result<double> loudness_of(std::span<const float> samples) {
  ebur128_state* meter = ebur128_init(1, soundtrack_rate, EBUR128_MODE_I);
  if (meter == nullptr) return machine_error("there is no memory left to measure loudness");
  for (std::size_t measured = 0; measured < LoudnessModel::least_measured; measured += samples.size()) {
    ebur128_add_frames_float(meter, samples.data(), samples.size());
  }
  double loudness = -HUGE_VAL;
  ebur128_loudness_global(meter, &loudness);
  ebur128_destroy(&meter);
  return loudness;
}

}  // namespace

Result<Sound> level_sound(const Sound& sound) {
  if (sound.samples.empty()) return Sound{.rate = soundtrack_rate};
  if (sound.rate <= 0) return Error{"a sound has no sample rate"};
  Result<std::vector<float>> samples = resampled(sound, soundtrack_rate);
  Result<std::vector<float>> side = resampled({sound.rate, sound.side}, soundtrack_rate);
  if (!samples || !side) return samples ? side.error() : samples.error();
  Sound level{soundtrack_rate, std::move(*samples), 0, std::move(*side), sound.pan};
  const Result<double> loudness = loudness_of(level.samples);
  if (!loudness) return loudness.error();
  if (!std::isfinite(*loudness)) return level;
  // Rounded, so that the last bits of a logarithm do not reach the output.
  const double decibels = std::min(std::round((LoudnessModel::target_lufs - *loudness) * 100) / 100,
                                   LoudnessModel::greatest_gain_decibels);
  const auto gain = static_cast<float>(std::pow(10.0, (decibels + sound.decibels) / 20));
  for (float& sample : level.samples) sample *= gain;
  for (float& sample : level.side) sample *= gain;
  return level;
}

}  // namespace troupe
