#include "runtime/speech/refitting.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/time_text.h"
#include "runtime/speech/psola.h"
#include "runtime/speech/retiming.h"

namespace troupe {
namespace {

struct RefitRules {
  static constexpr double most_haste = 2;
  static constexpr Time tail_play =
      std::chrono::milliseconds(40);  ///< What the closing silence may gain or lose.
  static constexpr Time unseen = std::chrono::milliseconds(15);  ///< Between lips and sound.
};

Time in_hundredths(Time time) {
  return std::chrono::round<std::chrono::duration<std::int64_t, std::centi>>(time);
}

/// Where each edge of a word is, and where it is to be. Words are matched by their place in the text.
std::vector<std::pair<Time, Time>> matching_edges(const SpeechTiming& own, const SpeechTiming& wanted) {
  std::vector<std::pair<Time, Time>> edges;
  for (const TimedWord& word : own.words) {
    const auto other = std::ranges::lower_bound(wanted.words, word.offset, {}, &TimedWord::offset);
    if (other != wanted.words.end() && other->offset == word.offset)
      edges.insert(edges.end(), {{word.start, other->start}, {word.end, other->end}});
  }
  return edges;
}

}  // namespace

Result<double> haste_to_fit(const Prompt& prompt, Time length, Time duration) {
  const Time fixed = prompt.fixed_time();
  const Time shortest = fixed + scaled(length - fixed, 1 / RefitRules::most_haste);
  const Time longest = fixed + scaled(length - fixed, RefitRules::most_haste);
  if (duration > fixed && duration >= shortest && duration <= longest)
    return to_seconds(length - fixed) / to_seconds(duration - fixed);
  constexpr Time rounding = std::chrono::milliseconds(5);
  return Error{fmt::format(
      "the text takes {} to say, and cannot be said in {}; its duration may be from {} to {}",
      format_time(in_hundredths(length)), format_time(duration),
      format_time(in_hundredths(shortest + rounding)), format_time(in_hundredths(longest - rounding)))};
}

Utterance fitted_to_length(Utterance utterance, Time length) {
  SpeechTiming timing = utterance.timing;
  const Time lacking = length - timing.length;
  if (std::chrono::abs(lacking) > RefitRules::tail_play)
    timing = stretched_over(timing, timing.words.front().start, timing.words.back().end + lacking);
  timing.length = length;
  Sound sound = sound_in_step(std::move(utterance), timing);
  if (!sound.samples.empty())
    sound.samples.resize(static_cast<std::size_t>(std::llround(to_seconds(length) * sound.rate)));
  return {std::move(timing), std::move(sound)};
}

Sound sound_in_step(Utterance utterance, const SpeechTiming& timing) {
  const Sound& sound = utterance.sound;
  const std::vector<std::pair<Time, Time>> edges = matching_edges(utterance.timing, timing);
  const auto is_in_step = [](const auto& edge) {
    return std::chrono::abs(edge.first - edge.second) <= RefitRules::unseen;
  };
  if (sound.samples.empty() || std::ranges::all_of(edges, is_in_step)) return std::move(utterance.sound);
  const auto sample_of = [&](Time time) -> std::int64_t {
    return std::llround(to_seconds(time) * sound.rate);
  };
  std::vector<WarpPoint> warp(1);
  for (const auto& [from, to] : edges) {
    // A file may give any times, but the sound is made no longer than its cue.
    const WarpPoint point{sample_of(from),
                          sample_of(std::min({to, timing.length, 8 * utterance.timing.length}))};
    if (point.from >= warp.back().from && point.to >= warp.back().to) warp.push_back(point);
  }
  const std::int64_t rest = std::max<std::int64_t>(std::ssize(sound.samples) - warp.back().from, 1);
  warp.push_back({warp.back().from + rest, warp.back().to + rest});
  const PitchTrack pitch = track_pitch(sound);
  return resynthesise(sound, pitch, pitch, warp);
}

}  // namespace troupe
