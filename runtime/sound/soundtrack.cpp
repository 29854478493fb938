#include "runtime/sound/soundtrack.h"

#include <algorithm>

#include "runtime/sound/levelling.h"
#include "runtime/sound/limiter.h"

namespace troupe {
namespace {

constexpr std::int64_t soundtrack_block = soundtrack_rate / 2;
static_assert(soundtrack_block % LimiterModel::step == 0);

std::int64_t divide_down(std::int64_t dividend, std::int64_t divisor) {
  return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

Result<std::vector<float>> load_placed_sound(const PlacedSound& placed) {
  constexpr std::size_t fade_samples = soundtrack_rate / 100;
  const Result<Sound> sound = placed.load();
  if (!sound) return sound.error();
  Result<std::vector<float>> samples = level_sound(*sound);
  const auto room = static_cast<std::size_t>(sample_at(placed.end) - sample_at(placed.start));
  if (!samples || samples->size() <= room) return samples;
  samples->resize(room);
  for (std::size_t from_end = 0; from_end < std::min(room, fade_samples); ++from_end) {
    (*samples)[room - 1 - from_end] *= static_cast<float>(from_end) / fade_samples;
  }
  return samples;
}

}  // namespace

std::int64_t sample_at(Time time) { return -divide_down(-time.count(), ticks_per_second / soundtrack_rate); }

Soundtrack::Soundtrack(std::vector<PlacedSound> sounds) : sounds_(std::move(sounds)) {
  std::erase_if(sounds_, [](const PlacedSound& sound) { return sound.end <= sound.start; });
  std::ranges::stable_sort(sounds_, {}, &PlacedSound::start);
  for (const PlacedSound& sound : sounds_) {
    const std::int64_t end = sample_at(sound.end);
    latest_end_.push_back(latest_end_.empty() ? end : std::max(end, latest_end_.back()));
  }
}

Result<> Soundtrack::read(std::int64_t first, std::span<float> samples) {
  while (!samples.empty()) {
    const std::int64_t block = divide_down(first, soundtrack_block);
    if (block_ != block) {
      if (Result<> made = make_block(block); !made) return made;
    }
    const std::int64_t into_block = first - block * soundtrack_block;
    const std::int64_t count = std::min<std::int64_t>(soundtrack_block - into_block, std::ssize(samples));
    std::copy_n(block_samples_.begin() + LimiterModel::context + into_block, count, samples.begin());
    samples = samples.subspan(static_cast<std::size_t>(count));
    first += count;
  }
  return {};
}

Result<> Soundtrack::make_block(std::int64_t block) {
  block_.reset();
  block_samples_.assign(soundtrack_block + 2 * LimiterModel::context, 0);
  const std::int64_t first = block * soundtrack_block - std::int64_t{LimiterModel::context};
  if (Result<> mixed = mix(first, block_samples_); !mixed) return mixed;
  limit_peaks(block_samples_);
  block_ = block;
  return {};
}

Result<> Soundtrack::mix(std::int64_t first, std::span<float> samples) {
  const std::int64_t last = first + std::ssize(samples);
  const auto is_heard = [&](std::size_t index) {
    return sample_at(sounds_[index].start) < last && sample_at(sounds_[index].end) > first;
  };
  std::erase_if(loaded_, [&](const auto& entry) { return !is_heard(entry.first); });
  auto index = static_cast<std::size_t>(std::ranges::upper_bound(latest_end_, first) - latest_end_.begin());
  for (; index < sounds_.size() && sample_at(sounds_[index].start) < last; ++index) {
    if (!is_heard(index)) continue;
    if (!loaded_.contains(index)) {
      Result<std::vector<float>> loaded = load_placed_sound(sounds_[index]);
      if (!loaded) return loaded.error();
      loaded_[index] = std::move(*loaded);
    }
    const std::vector<float>& sound = loaded_[index];
    const std::int64_t start = sample_at(sounds_[index].start);
    const std::int64_t stop = std::min(last, start + std::ssize(sound));
    for (std::int64_t i = std::max(first, start); i < stop; ++i) {
      samples[static_cast<std::size_t>(i - first)] += sound[static_cast<std::size_t>(i - start)];
    }
  }
  return {};
}

}  // namespace troupe
