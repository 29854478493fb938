#include "runtime/sound/soundtrack.h"

#include <algorithm>
#include <numbers>

#include "runtime/sound/levelling.h"
#include "runtime/sound/limiter.h"
#include "runtime/sound/room.h"

namespace troupe {
namespace {

constexpr std::int64_t soundtrack_block = soundtrack_rate / 2;
static_assert(soundtrack_block % LimiterModel::step == 0);

std::int64_t divide_down(std::int64_t dividend, std::int64_t divisor) {
  return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

/// Levels are decibels from that of speech.
struct MusicModel {
  static constexpr float alone = -7;
  static constexpr float ducking = -12;      ///< More, under speech,
  static constexpr float most_ducked = -16;  ///< where it is never louder than this.
  static constexpr Time fading_in = std::chrono::milliseconds(400);
  static constexpr Time fading_out = std::chrono::milliseconds(2000);
  static constexpr Time giving_way = std::chrono::milliseconds(400);
  static constexpr Time coming_back = std::chrono::milliseconds(1200);
  static constexpr Time least_pause =
      std::chrono::milliseconds(2500);  ///< Through a shorter one it stays low.
};

Result<Sound> load_placed_sound(const PlacedSound& placed, Channels channels) {
  constexpr std::size_t fade_samples = soundtrack_rate / 100;
  Result<Sound> sound = placed.load();
  if (sound && placed.kind != SoundKind::foley) {
    const float decibels = sound->decibels;
    if (placed.kind == SoundKind::music) sound->decibels = 0;
    sound = level_sound(*sound);
    if (sound && placed.kind == SoundKind::music) sound->decibels = decibels;
  }
  if (!sound || placed.kind == SoundKind::music) return sound;
  const auto length = static_cast<std::size_t>(sample_at(placed.end) - sample_at(placed.start));
  for (std::vector<float>* samples : {&sound->samples, &sound->side}) {
    if (samples->size() <= length) continue;
    samples->resize(length);
    for (std::size_t from_end = 0; from_end < std::min(length, fade_samples); ++from_end)
      (*samples)[length - 1 - from_end] *= static_cast<float>(from_end) / fade_samples;
  }
  if (channels == Channels::stereo) place_in_room(*sound, placed.room);
  return sound;
}

std::int64_t last_sample_of(const PlacedSound& sound) {
  return sample_at(sound.end + (sound.room > 0 ? room_tail : Time()));
}

/// From 0 to 1, while somebody speaks.
float talk_at(std::span<const Interval> talk, Time time) {
  const auto next = std::ranges::upper_bound(talk, time, {}, &Interval::start);
  const float before =
      next != talk.end() ? progress(time, next->start - MusicModel::giving_way, next->start) : 0;
  const float after =
      next != talk.begin() ? 1 - progress(time, next[-1].end, next[-1].end + MusicModel::coming_back) : 0;
  return std::max(before, after);
}

}  // namespace

std::int64_t sample_at(Time time) { return -divide_down(-time.count(), ticks_per_second / soundtrack_rate); }

Soundtrack::Soundtrack(std::vector<PlacedSound> sounds, Channels channels)
    : sounds_(std::move(sounds)), channels_(channels) {
  std::erase_if(sounds_, [](const PlacedSound& sound) { return sound.end <= sound.start; });
  std::ranges::stable_sort(sounds_, {}, &PlacedSound::start);
  for (const PlacedSound& sound : sounds_) {
    const std::int64_t end = last_sample_of(sound);
    latest_end_.push_back(latest_end_.empty() ? end : std::max(end, latest_end_.back()));
    if (sound.kind != SoundKind::speech) continue;
    if (talk_.empty() || sound.start > talk_.back().end + MusicModel::least_pause)
      talk_.push_back({sound.start, sound.end});
    talk_.back().end = std::max(talk_.back().end, sound.end);
  }
}

Result<> Soundtrack::read(std::int64_t first, std::span<float> samples) {
  for (std::size_t filled = 0; filled < samples.size(); ++first) {
    const std::int64_t block = divide_down(first, soundtrack_block);
    if (block_ != block) {
      if (Result<> made = make_block(block); !made) return made;
    }
    const std::size_t at = LimiterModel::context + static_cast<std::size_t>(first - block * soundtrack_block);
    samples[filled++] = left_[at];
    if (channels_ == Channels::stereo) samples[filled++] = right_[at];
  }
  return {};
}

Result<> Soundtrack::make_block(std::int64_t block) {
  block_.reset();
  left_.assign(soundtrack_block + 2 * LimiterModel::context, 0);
  right_.assign(left_.size(), 0);
  if (Result<> mixed = mix(block * soundtrack_block - std::int64_t{LimiterModel::context}); !mixed)
    return mixed;
  if (channels_ == Channels::stereo) {
    // Two loudspeakers are as loud as one when each has half the power.
    constexpr float half_power = std::numbers::sqrt2_v<float> / 2;
    for (std::size_t i = 0; i < left_.size(); ++i)
      std::tie(left_[i], right_[i]) =
          std::pair(half_power * (left_[i] + right_[i]), half_power * (left_[i] - right_[i]));
    limit_peaks(right_);
  }
  limit_peaks(left_);
  block_ = block;
  return {};
}

Result<> Soundtrack::mix(std::int64_t first) {
  const std::int64_t last = first + std::ssize(left_);
  const auto is_heard = [&](std::size_t index) {
    return sample_at(sounds_[index].start) < last && last_sample_of(sounds_[index]) > first;
  };
  std::erase_if(loaded_, [&](const auto& entry) { return !is_heard(entry.first); });
  auto index = static_cast<std::size_t>(std::ranges::upper_bound(latest_end_, first) - latest_end_.begin());
  for (; index < sounds_.size() && sample_at(sounds_[index].start) < last; ++index) {
    if (!is_heard(index)) continue;
    if (!loaded_.contains(index)) {
      Result<Sound> loaded = load_placed_sound(sounds_[index], channels_);
      if (!loaded) return loaded.error();
      loaded_[index] = std::move(*loaded);
    }
    const Sound& sound = loaded_[index];
    if (sounds_[index].kind == SoundKind::music) {
      add_music(sounds_[index], sound, first);
      continue;
    }
    const std::int64_t start = sample_at(sounds_[index].start);
    for (const auto& [from, into] : {std::pair(&sound.samples, &left_), {&sound.side, &right_}}) {
      const std::int64_t stop = std::min(last, start + std::ssize(*from));
      for (std::int64_t i = std::max(first, start); i < stop; ++i)
        (*into)[static_cast<std::size_t>(i - first)] += (*from)[static_cast<std::size_t>(i - start)];
    }
  }
  return {};
}

void Soundtrack::add_music(const PlacedSound& placed, const Sound& music, std::int64_t first) {
  const float alone = MusicModel::alone + music.decibels;
  const float loud = gain_of(alone);
  const float ducked = gain_of(std::min(alone + MusicModel::ducking, MusicModel::most_ducked));
  const std::int64_t start = sample_at(placed.start);
  const std::int64_t stop = std::min(first + std::ssize(left_), sample_at(placed.end));
  for (std::int64_t i = std::max(first, start); i < stop && !music.samples.empty(); ++i) {
    const Time time(i * (ticks_per_second / soundtrack_rate));
    const float left = 1 - progress(time, placed.end - MusicModel::fading_out, placed.end);
    const float gain = std::lerp(loud, ducked, talk_at(talk_, time)) *
                       progress(time, placed.start, placed.start + MusicModel::fading_in) * left * left;
    const std::size_t from = static_cast<std::size_t>(i - start) % music.samples.size();
    left_[static_cast<std::size_t>(i - first)] += gain * music.samples[from];
    if (from < music.side.size()) right_[static_cast<std::size_t>(i - first)] += gain * music.side[from];
  }
}

}  // namespace troupe
