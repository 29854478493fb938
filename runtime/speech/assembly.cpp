#include "runtime/speech/assembly.h"

#include <algorithm>

#include "runtime/base/unicode.h"
#include "runtime/speech/phones.h"
#include "runtime/speech/spelling.h"

namespace troupe {
namespace {

/// Keeps a cut from clicking.
constexpr Time splice_fade = std::chrono::milliseconds(4);

std::size_t letters_in(const PromptToken& token) {
  return count_code_points(token.text) -
         static_cast<std::size_t>(std::ranges::count_if(token.text, is_punctuation));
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
    return Time((sample - copied_ + std::ssize(sound_.samples)) * ticks_per_second / sound_.rate);
  }

  /// Keeps the source up to `stop`, adds `silence` samples, and goes on from `resume`. The source counts as
  /// silent before its start and after its end.
  void cut(std::int64_t stop, std::int64_t silence, std::int64_t resume) {
    const std::int64_t fade = samples_in(splice_fade);
    for (std::int64_t i = copied_; i < stop; ++i) {
      const bool inside = i >= 0 && i < std::ssize(source_.samples);
      const float sample =
          inside ? static_cast<float>(source_.samples[static_cast<std::size_t>(i)]) / 32768 : 0;
      const std::int64_t from_edge = std::min({i - copied_, stop - 1 - i, fade});
      sound_.samples.push_back(sample * static_cast<float>(from_edge) / static_cast<float>(fade));
    }
    sound_.samples.resize(sound_.samples.size() + static_cast<std::size_t>(silence));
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
};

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
    }
    TimedWord& word = timing.words[token.word];
    if (i == 0 || prompt.tokens[i - 1].word != token.word) word.start = splicer.time_of(start);
    word.end = splicer.time_of(spoken_to);
  }
  const std::int64_t end = spoken_to + splicer.samples_in(SpeechMargins::tail);
  splicer.cut(end, splicer.samples_in(prompt.pause_after), end);
  timing.length = splicer.time_of(end);
  timing.visemes = visemes_of_phones(timed_phones, voice_engines[prompt.voice.engine].phones);
  return {std::move(timing), splicer.take_sound()};
}

}  // namespace troupe
