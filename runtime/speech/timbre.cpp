#include "runtime/speech/timbre.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "runtime/base/random.h"

namespace troupe {
namespace {

struct TimbreModel {
  static constexpr float treble_hertz = 1200;
  static constexpr float glide_seconds = 0.02F;  ///< From one word's level to the next's.
  static constexpr float steady_tremor = 0.45F;  ///< Semitones.
  static constexpr float unsteady_tremor = 1.2F;
  static constexpr double falters_each_second = 11;
  static constexpr float faltering = 0.5F;  ///< The most that the amplitude then gains or loses, as a share.
};

/// Of power, as loudness is measured.
float mean_level(std::span<const TimedProsody> words) {
  double power = 0;
  double seconds = 0;
  for (const TimedProsody& word : words) {
    power += to_seconds(word.end - word.start) * std::pow(10.0, word.prosody.level / 10);
    seconds += to_seconds(word.end - word.start);
  }
  return seconds > 0 ? static_cast<float>(std::round(1000 * std::log10(power / seconds)) / 100) : 0;
}

}  // namespace

float unsteadiness_of(const Prosody& prosody) {
  return std::clamp((prosody.tremor - TimbreModel::steady_tremor) /
                        (TimbreModel::unsteady_tremor - TimbreModel::steady_tremor),
                    0.0F, 1.0F);
}

Sound with_level_and_timbre(Sound sound, std::span<const TimedProsody> words) {
  sound.decibels = mean_level(words);
  const auto is_plain = [&](const TimedProsody& word) {
    return word.prosody.brightness == 0 && unsteadiness_of(word.prosody) == 0 &&
           word.prosody.level == words.front().prosody.level;
  };
  if (std::ranges::all_of(words, is_plain)) return sound;
  const auto rate = static_cast<float>(sound.rate);
  const float glide = 1 - std::exp(-1 / (TimbreModel::glide_seconds * rate));
  const float follow = 1 - std::exp(-2 * std::numbers::pi_v<float> * TimbreModel::treble_hertz / rate);
  const auto gain_of = [&](const TimedProsody& word) {
    return std::pow(10.0F, (word.prosody.level - sound.decibels) / 20);
  };
  float gain = gain_of(words.front());
  float brightness = words.front().prosody.brightness;
  float bass = 0;
  std::size_t next = 0;
  const RandomStream falters(0, "", "falters");
  for (const TimedProsody& word : words) {
    const auto end = &word == &words.back() ? sound.samples.size()
                                            : static_cast<std::size_t>(to_seconds(word.end) * sound.rate);
    const float faltering = TimbreModel::faltering * unsteadiness_of(word.prosody);
    for (const float wanted = gain_of(word); next < std::min(end, sound.samples.size()); ++next) {
      float& sample = sound.samples[next];
      const float falter = faltering > 0 ? faltering * falters.wander(TimbreModel::falters_each_second *
                                                                      static_cast<double>(next) / sound.rate)
                                         : 0;
      gain += glide * (wanted * (1 + falter) - gain);
      brightness += glide * (word.prosody.brightness - brightness);
      bass += follow * (sample - bass);
      sample = gain * (sample + brightness * (sample - bass));
    }
  }
  return sound;
}

}  // namespace troupe
