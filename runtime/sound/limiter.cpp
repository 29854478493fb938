#include "runtime/sound/limiter.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <vector>

namespace troupe {
namespace {

std::span<const float> values_around(std::span<const float> values, std::size_t index, std::size_t reach) {
  const std::size_t first = index - std::min(index, reach);
  return values.subspan(first, std::min(values.size(), index + reach + 1) - first);
}

}  // namespace

void limit_peaks(std::span<float> samples) {
  constexpr std::size_t step = LimiterModel::step;
  const std::size_t steps = samples.size() / step;
  std::vector<float> allowed(steps + 1, 1);
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const float size = std::abs(samples[i]);
    if (size > LimiterModel::ceiling)
      allowed[i / step] = std::min(allowed[i / step], LimiterModel::ceiling / size);
  }
  if (std::ranges::min(allowed) == 1) return;

  // The mean of minima over a wider window is smooth, and never above what a step or its neighbour allows.
  std::vector<float> least(allowed.size());
  std::vector<float> gains(allowed.size());
  for (std::size_t i = 0; i <= steps; ++i)
    least[i] = std::ranges::min(values_around(allowed, i, LimiterModel::reach));
  for (std::size_t i = 0; i <= steps; ++i) {
    const std::span<const float> near = values_around(least, i, LimiterModel::reach - 1);
    gains[i] = std::accumulate(near.begin(), near.end(), 0.0F) / static_cast<float>(near.size());
  }
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i] *= std::lerp(gains[i / step], gains[i / step + 1], static_cast<float>(i % step) / step);
  }
}

}  // namespace troupe
