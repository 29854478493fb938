#include "runtime/speech/psola.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "runtime/base/random.h"

namespace troupe {
namespace {

struct PsolaModel {
  static constexpr double noise_seconds = 0.005;  ///< Between the grains of a sound with no pitch.
  static constexpr double period_play = 0.15;     ///< How far a period may be from what the track says.
};

float sample_or_silence(const Sound& sound, std::int64_t index) {
  return index >= 0 && index < std::ssize(sound.samples) ? sound.samples[static_cast<std::size_t>(index)] : 0;
}

/// The place about one period on, or back, where the wave is most like that around `mark`.
std::int64_t neighbouring_mark(const Sound& sound, std::int64_t mark, double period, std::int64_t direction) {
  const auto half = static_cast<std::int64_t>(period / 2);
  std::pair<float, std::int64_t> best(-HUGE_VALF, mark + direction);
  const std::int64_t shortest = std::max(std::lround(period * (1 - PsolaModel::period_play)), 1L);
  for (std::int64_t lag = shortest; lag <= std::lround(period * (1 + PsolaModel::period_play)); ++lag) {
    const std::int64_t place = mark + direction * lag;
    float product = 0;
    float energy = 1e-12F;
    for (std::int64_t i = -half; i < half; ++i) {
      const float there = sample_or_silence(sound, place + i);
      product += sample_or_silence(sound, mark + i) * there;
      energy += there * there;
    }
    best = std::max(best, {product / std::sqrt(energy), place});
  }
  return best.second;
}

/// One mark in each period from `begin` to `end`, all in step with the highest peak, which is a glottal
/// pulse.
std::vector<std::int64_t> marks_of_voiced_run(const Sound& sound, const PitchTrack& pitch, std::int64_t begin,
                                              std::int64_t end) {
  const auto first = sound.samples.begin();
  const std::int64_t peak =
      std::ranges::max_element(first + begin, first + end, {}, [](float x) { return std::abs(x); }) - first;
  std::vector<std::int64_t> marks = {peak};
  for (const std::int64_t direction : {-1, 1}) {
    for (std::int64_t mark = peak;;) {
      const double period = static_cast<double>(sound.rate) / pitch.at(static_cast<std::size_t>(mark));
      mark = neighbouring_mark(sound, mark, period, direction);
      if (mark < begin || mark >= end) break;
      marks.push_back(mark);
    }
  }
  std::ranges::sort(marks);
  return marks;
}

/// The centres of the grains, from the first sample to past the last.
std::vector<std::int64_t> grain_marks(const Sound& sound, const PitchTrack& pitch, std::int64_t noise_step) {
  std::vector<std::int64_t> marks = {0};
  const auto fill_until = [&](std::int64_t end) {
    while (marks.back() + noise_step * 3 / 2 < end) marks.push_back(marks.back() + noise_step);
  };
  const auto sample_of = [&](auto frame) {
    return (frame - pitch.hertz.begin()) * static_cast<std::int64_t>(pitch.hop);
  };
  for (auto end = pitch.hertz.begin(); end != pitch.hertz.end();) {
    const auto begin = std::find_if(end, pitch.hertz.end(), [](float hertz) { return hertz > 0; });
    end = std::find(begin, pitch.hertz.end(), 0.0F);
    if (begin == end) break;
    const std::vector<std::int64_t> run = marks_of_voiced_run(sound, pitch, sample_of(begin), sample_of(end));
    fill_until(run.front());
    marks.insert(marks.end(), std::ranges::upper_bound(run, marks.back()), run.end());
  }
  fill_until(std::ssize(sound.samples) + 4 * noise_step);
  return marks;
}

/// Under the halves of two Hann windows, which sum to 1 with those of its neighbours.
void add_grain(const Sound& sound, std::int64_t from, std::int64_t left, std::int64_t right, std::int64_t to,
               Sound& result) {
  for (std::int64_t i = std::max(-left + 1, -to); i < std::min(right, std::ssize(result.samples) - to); ++i) {
    const float turn =
        std::numbers::pi_v<float> * static_cast<float>(i) / static_cast<float>(i < 0 ? left : right);
    result.samples[static_cast<std::size_t>(to + i)] +=
        sample_or_silence(sound, from + i) * (1 + std::cos(turn)) / 2;
  }
}

}  // namespace

Sound resynthesise(const Sound& sound, const PitchTrack& own, const PitchTrack& wanted,
                   std::span<const WarpPoint> warp) {
  const std::int64_t noise_step = std::max(std::lround(sound.rate * PsolaModel::noise_seconds), 2L);
  const std::vector<std::int64_t> marks = grain_marks(sound, own, noise_step);
  const RandomStream scatter(0, "", "grains");
  Sound result{sound.rate, std::vector<float>(static_cast<std::size_t>(warp.back().to)), sound.decibels};
  auto last_used = marks.end();
  std::int64_t last_step = 1;
  for (double place = 0; place < static_cast<double>(warp.back().to + last_step);) {
    const std::int64_t to = std::llround(place);
    while (warp.size() > 2 && warp[1].to <= to) warp = warp.subspan(1);
    const std::int64_t source = warp[0].from + (to - warp[0].to) * (warp[1].from - warp[0].from) /
                                                   std::max<std::int64_t>(warp[1].to - warp[0].to, 1);
    auto mark = std::min(std::ranges::lower_bound(marks, source), marks.end() - 2);
    if (mark != marks.begin() && source - mark[-1] < mark[0] - source) --mark;
    const float hertz = own.at(static_cast<std::size_t>(*mark));
    const std::int64_t period = mark[1] - mark[0];
    const double step = std::max(
        static_cast<double>(period) * (hertz > 0 ? hertz / wanted.at(static_cast<std::size_t>(*mark)) : 1),
        1.0);
    // The same noise twice would be heard as a tone.
    const auto shift = static_cast<std::int64_t>(
        hertz == 0 && mark == last_used ? (2 * scatter.uniform(to) - 1) * static_cast<float>(noise_step) : 0);
    const std::int64_t left = mark == marks.begin() ? last_step : std::min(mark[0] - mark[-1], last_step);
    last_step = std::max<std::int64_t>(std::llround(place + step) - to, 1);
    add_grain(sound, *mark + shift, left, std::min(period, last_step), to, result);
    last_used = mark;
    place += step;
  }
  return result;
}

}  // namespace troupe
