#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/base/unicode.h"
#include "runtime/speech/laughter.h"
#include "runtime/speech/phones.h"
#include "runtime/speech/prompt.h"
#include "runtime/speech/refitting.h"
#include "runtime/speech/voices.h"

namespace troupe {
namespace {

/// Near the pace of Flite's voices.
struct EstimatedPace {
  static constexpr Time word = std::chrono::milliseconds(60);
  static constexpr Time letter = std::chrono::milliseconds(60);
  static constexpr Time syllable_sign = std::chrono::milliseconds(180);
  static constexpr Time digit_or_symbol = std::chrono::milliseconds(380);
  static constexpr Time phrase_end = std::chrono::milliseconds(200);
};

Time estimated_length(char32_t character) {
  if (character == '\'') return {};
  switch (alphabet_of(character)) {
    case Alphabet::other: return EstimatedPace::digit_or_symbol;
    case Alphabet::han:
    case Alphabet::hangul:
    case Alphabet::japanese: return EstimatedPace::syllable_sign;
    default: return EstimatedPace::letter;
  }
}

/// Reads each letter as the phone that it is in IPA.
void estimate_token(std::string_view token, double stretch, Time extra, SpeechTiming& timing) {
  while (!token.empty()) {
    const char32_t character = take_code_point(token).value_or(U'.');
    const Time length = estimated_length(character);
    if (length == Time{}) continue;
    const std::string letter =
        character < 0x80 ? lower_case(std::string(1, static_cast<char>(character))) : "";
    const std::vector<Viseme> shapes = visemes_of_phone(letter, PhoneSet::ipa);
    const Time end = timing.length + scaled(length + extra, stretch);
    timing.visemes.push_back({shapes.empty() ? Viseme::e : shapes.front(), timing.length, end});
    timing.length = end;
    extra = {};
  }
}

}  // namespace

Result<Utterance> EstimatedVoices::utter(const SpeechRequest& request, SpeechNeed /*need*/,
                                         const std::stop_token& /*stop*/) const {
  const Result<Prompt> prompt = make_prompt(request);
  if (!prompt) return prompt.error();
  SpeechTiming timing{.length = SpeechMargins::lead, .words = prompt->words};
  const PromptToken* previous = nullptr;
  for (const PromptToken& token : prompt->tokens) {
    if (previous != nullptr && previous->boundary != Boundary::none && !token.follows_added_comma)
      timing.length += scaled(EstimatedPace::phrase_end, previous->prosody.pauses / previous->prosody.pace);
    timing.length += token.pause_before;
    TimedWord& word = timing.words[token.word];
    if (previous == nullptr || previous->word != token.word) word.start = timing.length;
    estimate_token(token.text, 1 / token.prosody.pace,
                   token.is_letter ? EstimatedPace::syllable_sign : EstimatedPace::word, timing);
    word.end = timing.length;
    previous = &token;
  }
  timing.length += SpeechMargins::tail + prompt->pause_after;
  timing = with_laughs({.timing = std::move(timing)}, request).timing;
  if (!request.duration) return Utterance{.timing = std::move(timing)};
  // An estimate is too rough to refuse a duration that leaves any time for the words.
  if (*request.duration <= prompt->fixed_time())
    return haste_to_fit(*prompt, timing.length, *request.duration).error();
  return fitted_to_length({.timing = std::move(timing)}, *request.duration);
}

}  // namespace troupe
