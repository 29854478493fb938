#include "runtime/speech/assembly.h"

#include <algorithm>
#include <cmath>

#include "runtime/base/unicode.h"
#include "runtime/speech/phones.h"
#include "runtime/speech/timbre.h"

namespace troupe {
namespace {

/// Keeps a cut from clicking.
constexpr Time splice_fade = std::chrono::milliseconds(4);

std::size_t letters_in(const PromptToken& token) {
  return std::max<std::size_t>(count_code_points(token.text), 1);
}

/// For each token the index of its first phone, and then the number of phones. eSpeak NG reports a phrase
/// such as "of the" as one word, so tokens with no phones share those of the token before, by their letters.
std::vector<std::size_t> first_phones(std::span<const PromptToken> tokens,
                                      std::span<const EnginePhone> phones) {
  std::vector<std::size_t> first(tokens.size() + 1, phones.size());
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    first[i] = static_cast<std::size_t>(
        std::ranges::partition_point(phones, [&](const EnginePhone& p) { return p.token < i; }) -
        phones.begin());
  }
  for (std::size_t owner = 0, after = 0; owner < tokens.size(); owner = after) {
    std::size_t letters = letters_in(tokens[owner]);
    for (after = owner + 1; after < tokens.size() && first[after] == first[after + 1]; ++after) {
      letters += letters_in(tokens[after]);
    }
    const std::size_t shared = first[after] - first[owner];
    for (std::size_t i = owner + 1, letters_before = 0; i < after; ++i) {
      letters_before += letters_in(tokens[i - 1]);
      const std::size_t fair = first[owner] + (shared * letters_before + letters / 2) / letters;
      const std::size_t one_each = first[after] - std::min(shared, after - i);
      first[i] = std::min(first[after], std::max(first[i - 1] + 1, std::min(fair, one_each)));
    }
  }
  return first;
}

/// Copies the engine's sound from front to back, with the length of some silences changed.
class Splicer {
 public:
  explicit Splicer(const Synthesis& source)
      : source_(source), sound_{.rate = static_cast<int>(source.rate)} {}

  std::int64_t samples_in(Time length) const {
    return (length.count() * sound_.rate + ticks_per_second / 2) / ticks_per_second;
  }

  /// When a sample of the source that lies after the last cut is heard.
  Time time_of(std::int64_t sample) const {
    return Time((sample - copied_ + made_) * ticks_per_second / sound_.rate);
  }

  /// Keeps the source up to `stop`, adds `silence` samples, and goes on from `resume`. The source counts as
  /// silent before its start and after its end.
  void cut(std::int64_t stop, std::int64_t silence, std::int64_t resume) {
    const std::int64_t fade = samples_in(splice_fade);
    made_ += std::max<std::int64_t>(stop - copied_, 0) + silence;
    for (std::int64_t i = copied_; i < stop && !source_.samples.empty(); ++i) {
      const bool inside = i >= 0 && i < std::ssize(source_.samples);
      const float sample =
          inside ? static_cast<float>(source_.samples[static_cast<std::size_t>(i)]) / 32768 : 0;
      const std::int64_t from_edge = std::min({i - copied_, stop - 1 - i, fade});
      sound_.samples.push_back(sample * static_cast<float>(from_edge) / static_cast<float>(fade));
    }
    if (!source_.samples.empty()) sound_.samples.resize(static_cast<std::size_t>(made_));
    copied_ = resume;
  }

  /// Changes the silence from `from` to `to` in its middle, where neither word rings.
  void resize_gap(std::int64_t from, std::int64_t to, std::int64_t length) {
    const std::int64_t kept = std::min(length, to - from);
    cut(from + kept - kept / 2, length - kept, to - kept / 2);
  }

  Sound take_sound() { return std::move(sound_); }

 private:
  const Synthesis& source_;
  Sound sound_;
  std::int64_t copied_ = 0;
  std::int64_t made_ = 0;  ///< Samples, which are only counted where the source has none.
};

/// A word is accented by as much as its highest pitch stands above those of the words around it.
void mark_accents(std::span<const float> peak_hertz, std::span<TimedWord> words) {
  constexpr std::size_t neighbours = 2;
  constexpr float full_semitones = 5;
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (peak_hertz[i] <= 0) continue;
    float above = 0;
    float compared = 0;
    for (std::size_t other = i - std::min(i, neighbours); other < std::min(i + neighbours + 1, words.size());
         ++other) {
      if (other == i || peak_hertz[other] <= 0) continue;
      above += 12 * std::log2(peak_hertz[i] / peak_hertz[other]);
      ++compared;
    }
    const float accent =
        std::clamp(0.5F + above / std::max(compared, 1.0F) / (2 * full_semitones), 0.0F, 1.0F);
    words[i].accent = std::round(accent * 20) / 20;
  }
}

}  // namespace

Utterance assemble_utterance(const Prompt& prompt, const Synthesis& synthesis) {
  const std::vector<EnginePhone>& phones = synthesis.phones;
  const std::vector<std::size_t> first = first_phones(prompt.tokens, phones);
  Splicer splicer(synthesis);
  std::int64_t spoken_to = phones.front().start;
  splicer.cut(0, splicer.samples_in(prompt.tokens.front().pause_before),
              spoken_to - splicer.samples_in(SpeechMargins::lead));

  SpeechTiming timing{.words = prompt.words};
  std::vector<TimedPhone> timed_phones;
  std::vector<TimedProsody> timed_prosody;
  std::vector<float> peak_hertz(timing.words.size());
  for (std::size_t i = 0; i < prompt.tokens.size(); ++i) {
    const PromptToken& token = prompt.tokens[i];
    const std::int64_t start = first[i] < first[i + 1] ? phones[first[i]].start : spoken_to;
    if (i > 0 && token.pause_before > Time{}) {
      const std::int64_t own_gap = token.follows_added_comma ? 0 : start - spoken_to;
      splicer.resize_gap(spoken_to, start, own_gap + splicer.samples_in(token.pause_before));
    }
    for (const EnginePhone& phone : std::span(phones).subspan(first[i], first[i + 1] - first[i])) {
      timed_phones.push_back({phone.name, splicer.time_of(phone.start), splicer.time_of(phone.end)});
      spoken_to = phone.end;
      peak_hertz[token.word] = std::max(peak_hertz[token.word], phone.hertz);
    }
    TimedWord& word = timing.words[token.word];
    if (i == 0 || prompt.tokens[i - 1].word != token.word) word.start = splicer.time_of(start);
    word.end = splicer.time_of(spoken_to);
    timed_prosody.push_back({splicer.time_of(start), word.end, token.prosody});
  }
  const std::int64_t end = spoken_to + splicer.samples_in(SpeechMargins::tail);
  splicer.cut(end, splicer.samples_in(prompt.pause_after), end);
  timing.length = splicer.time_of(end);
  timing.visemes = visemes_of_phones(timed_phones, voice_engines[prompt.voice.engine].phones);
  mark_accents(peak_hertz, timing.words);
  return {std::move(timing), with_level_and_timbre(splicer.take_sound(), timed_prosody)};
}

}  // namespace troupe
