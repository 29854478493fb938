#include "runtime/sound/resampling.h"

#include <fmt/core.h>
#include <soxr.h>

namespace troupe {

Result<std::vector<float>> resampled(const Sound& sound, int rate) {
  if (sound.rate == rate || sound.samples.empty()) return sound.samples;
  const auto own_rate = static_cast<std::size_t>(sound.rate);
  std::vector<float> samples((sound.samples.size() * static_cast<std::size_t>(rate) + own_rate - 1) /
                             own_rate);
  const soxr_error_t failure =
      soxr_oneshot(sound.rate, rate, 1, sound.samples.data(), sound.samples.size(), nullptr, samples.data(),
                   samples.size(), nullptr, nullptr, nullptr, nullptr);
  if (failure != nullptr) return machine_error(fmt::format("cannot resample a sound: {}", failure));
  return samples;
}

}  // namespace troupe
