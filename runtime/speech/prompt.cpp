#include "runtime/speech/prompt.h"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/base/unicode.h"
#include "runtime/speech/laughter.h"

namespace troupe {
namespace {

struct PromptRules {
  /// The engines' buffers for one word are small.
  static constexpr std::size_t token_bytes = 90;
  /// From this length a pause ends a phrase, so the words around it should not run into each other.
  static constexpr Time phrase_pause = std::chrono::milliseconds(100);
  /// A pause is held in memory as silence.
  static constexpr std::chrono::minutes all_pauses{30};
};

struct Intonation {
  static constexpr Prosody emphasised{
      .pace = 0.8F, .pitch = 3, .range = 1.3F, .level = 3, .brightness = 0.2F};
  /// What follows an emphasis in its phrase is played down, which is half of what a hearer notices.
  static constexpr Prosody after_emphasis{.pitch = -1, .range = 0.7F, .level = -1};
  static constexpr Prosody elderly{
      .pace = 0.92F, .pauses = 1.2F, .pitch = -0.7F, .range = 0.9F, .brightness = -0.15F, .tremor = 0.25F};
  static constexpr float yes_no_ending = 5;  ///< Semitones.
  static constexpr float open_ending =
      -1;  ///< A question that opens with one of these words falls, but not as far.
  static constexpr std::string_view question_words =
      " what who whom whose which when where why how was wer wen wem wessen wann wo woher wohin warum wieso "
      "weshalb wie "
      "welche welcher welches que qui quel quelle quels quelles quand où pourquoi comment combien qué quién "
      "quiénes cuál "
      "cuáles cuándo dónde cómo cuánto cuánta cuántos cuántas ";
};

bool has_pictures(std::string_view text) { return std::ranges::any_of(code_points_of(text), is_emoji); }

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

Result<> check_pauses(const SpeechRequest& request) {
  std::vector<Pause> pauses = request.pauses;
  pauses.push_back({0, std::ranges::count_if(request.emotions, is_laugh) * laugh_rhythm.pause_after});
  Time total{};
  for (const Pause& pause : pauses) {
    if (pause.length < Time{}) return Error{"a pause cannot be negative"};
    if (pause.length > PromptRules::all_pauses - total) {
      return Error{fmt::format("the pauses of one speech are past the limit of {} minutes; divide the speech",
                               PromptRules::all_pauses.count())};
    }
    total += pause.length;
  }
  return {};
}

/// `prompt.pause_after` gathers pauses until a token follows them.
void add_tokens(Prompt& prompt, const SpokenWord& word, bool is_emphasised, const Prosody& prosody) {
  if (prompt.words.empty() || prompt.words.back().offset != word.written.offset)
    prompt.words.push_back({word.written.offset, word.written.length});
  for (std::string_view rest = word.text; !rest.empty();) {
    std::size_t length = std::min(rest.size(), PromptRules::token_bytes);
    while (length < rest.size() && continues_character(rest[length])) ++length;
    const Time pause = std::exchange(prompt.pause_after, Time{});
    const bool add_comma = pause >= PromptRules::phrase_pause && !prompt.tokens.empty() &&
                           prompt.tokens.back().boundary == Boundary::none;
    if (add_comma) prompt.tokens.back().boundary = Boundary::comma;
    prompt.tokens.push_back({.text = std::string(rest.substr(0, length)),
                             .is_letter = word.is_letter,
                             .is_emphasised = is_emphasised,
                             .prosody = prosody,
                             .word = prompt.words.size() - 1,
                             .pause_before = pause,
                             .follows_added_comma = add_comma});
    rest.remove_prefix(length);
  }
  prompt.tokens.back().boundary = word.boundary;
}

bool opens_question(const PromptToken& token, const Language& language) {
  std::string word;
  for (std::string_view rest = token.text; !rest.empty() && rest.front() != '\'';)
    append_utf8(word, small_letter(take_code_point(rest).value_or(U' ')));
  // English "was" opens a question that wants a yes or a no.
  if (word == "was") return without_region(language.tag) == "de";
  return Intonation::question_words.find(' ' + word + ' ') != std::string_view::npos;
}

void set_question_endings(Prompt& prompt) {
  bool opens_phrase = true;
  bool is_open = false;
  for (PromptToken& token : prompt.tokens) {
    is_open = is_open || (opens_phrase && opens_question(token, *prompt.voice.language));
    opens_phrase = token.boundary != Boundary::none;
    if (token.boundary == Boundary::question)
      token.final_pitch = is_open ? Intonation::open_ending : Intonation::yes_no_ending;
    if (token.boundary >= Boundary::statement) is_open = false;
  }
}

Prosody usual_prosody(const Voice& voice, const Delivery& delivery) {
  const NamedSpeaker* speaker = find_speaker(voice.speaker);
  const Prosody asked{.pace = delivery.rate * (speaker != nullptr ? speaker->pace : 1),
                      .pitch = 12 * std::log2(delivery.pitch),
                      .level = delivery.volume};
  return voice.shade == VoiceShade::elder ? asked.with(Intonation::elderly) : asked;
}

}  // namespace

Time Prompt::fixed_time() const {
  Time fixed = SpeechMargins::lead + SpeechMargins::tail + pause_after;
  for (const PromptToken& token : tokens) fixed += token.pause_before;
  return fixed;
}

Result<Reading> reading_of(const SpeechRequest& request) {
  const std::optional<Voice> voice = find_voice(request.voice);
  if (!voice) return Error{fmt::format("there is no voice '{}'", excerpt(request.voice))};
  if (const std::size_t length = count_code_points(request.text); length > limits::utterance_characters) {
    return Error{fmt::format(
        "the text has {} characters, past the limit of 10,000 in one utterance; divide it", length)};
  }
  return read_aloud(request.text, *voice->language, request.pronunciations);
}

bool has_words(const std::string& text, const std::string& voice, bool commands) {
  if (std::ranges::all_of(text, is_space)) return !commands;
  const Result<Reading> reading = reading_of({.text = text, .voice = voice});
  return !reading || !reading->words.empty() || (!commands && reading->faces.empty() && !has_pictures(text));
}

Result<Prompt> make_prompt(const SpeechRequest& request) {
  const Result<Reading> reading = reading_of(request);
  if (!reading) return reading.error();
  if (const Result<> checked = check_pauses(request); !checked) return checked.error();
  if (reading->words.empty()) return Error{"there is nothing to say: the text has no words"};

  Prompt prompt{.voice = find_voice(request.voice).value_or(Voice())};
  const Prosody usual = usual_prosody(prompt.voice, request.delivery);
  Prosody felt = usual;
  auto pause = request.pauses.begin();
  auto emotion = request.emotions.begin();
  bool follows_emphasis = false;
  for (const SpokenWord& word : reading->words) {
    for (; pause != request.pauses.end() && pause->offset <= word.written.offset; ++pause)
      prompt.pause_after += pause->length;
    // A tag may stand after the quotation mark that opens its word, or before the stop that closes the last.
    for (; emotion != request.emotions.end() &&
           emotion->offset <= word.written.offset + word.written.length / 3;
         ++emotion) {
      if (!is_laugh(*emotion)) felt = usual.with(prosody_of_emotion(emotion->name, emotion->intensity));
    }
    if (is_laughed(request, word.written)) {
      if (!prompt.tokens.empty()) prompt.pause_after += laugh_rhythm.pause_before;
      add_tokens(prompt, word, false, usual);
      prompt.pause_after += laugh_rhythm.pause_after;
      follows_emphasis = false;
      continue;
    }
    const bool is_emphasised = request.emphasises(word.written);
    add_tokens(prompt, word, is_emphasised,
               is_emphasised      ? felt.with(Intonation::emphasised)
               : follows_emphasis ? felt.with(Intonation::after_emphasis)
                                  : felt);
    follows_emphasis = (follows_emphasis || is_emphasised) && word.boundary == Boundary::none;
  }
  for (; pause != request.pauses.end(); ++pause) prompt.pause_after += pause->length;
  set_question_endings(prompt);
  return prompt;
}

}  // namespace troupe
