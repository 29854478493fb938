#include "runtime/speech/prompt.h"

#include <fmt/core.h>
#include <algorithm>
#include <utility>

#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/base/unicode.h"
#include "runtime/speech/spelling.h"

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

bool ends_phrase(std::string_view token) {
  const std::size_t last = token.find_last_not_of("'\")]}");
  return last != std::string_view::npos &&
         std::string_view(".,;:!?").find(token[last]) != std::string_view::npos;
}

bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

Result<> check_pauses(std::span<const Pause> pauses) {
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

/// Punctuation that stands alone joins the token before it, since it is no word.
void add_punctuation(Prompt& prompt, std::string_view marks) {
  if (prompt.tokens.empty() || ends_phrase(prompt.tokens.back().text)) return;
  const std::size_t stop = marks.find_first_of(".,;:!?-");
  if (stop != std::string_view::npos) prompt.tokens.back().text += marks[stop] == '-' ? ',' : marks[stop];
}

/// "£2 million" is spelt word by word as "2 pounds million", and said as "2 million pounds".
void put_currency_last(std::string& first, std::string& second) {
  for (const std::string_view scale : {"thousand", "million", "billion", "trillion"}) {
    for (const std::string_view currency : {"pounds", "euros", "rupees", "yen"}) {
      const bool names_currency = first == currency || first + 's' == currency;
      if (!names_currency || !second.starts_with(scale)) continue;
      second.replace(0, scale.size(), currency);
      first = scale;
    }
  }
}

/// `prompt.pause_after` gathers pauses until a token follows them.
void add_token(Prompt& prompt, std::string_view text, const TimedWord& word) {
  if (std::ranges::all_of(text, is_punctuation)) return add_punctuation(prompt, text);
  if (prompt.words.empty() || prompt.words.back() != word) prompt.words.push_back(word);
  const Time pause = std::exchange(prompt.pause_after, Time{});
  const bool add_comma =
      pause >= PromptRules::phrase_pause && !prompt.tokens.empty() && !ends_phrase(prompt.tokens.back().text);
  if (add_comma) prompt.tokens.back().text += ',';
  prompt.tokens.push_back({std::string(text), prompt.words.size() - 1, pause, add_comma});
  const std::span<PromptToken> tokens = prompt.tokens;
  if (tokens.size() >= 3 && is_digit(tokens.last(3).front().text.back())) {
    put_currency_last(tokens.last(2).front().text, tokens.back().text);
  }
}

Result<> add_part_of_word(Prompt& prompt, std::string_view part, const TimedWord& word) {
  const Result<std::string> spelling = spell_for(prompt.voice, part);
  if (!spelling) return spelling.error();
  for (std::string_view rest : split_words(*spelling)) {
    while (!rest.empty()) {
      std::size_t length = std::min(rest.size(), PromptRules::token_bytes);
      while (length < rest.size() && continues_character(rest[length])) ++length;
      add_token(prompt, rest.substr(0, length), word);
      rest.remove_prefix(length);
    }
  }
  return {};
}

}  // namespace

std::string Prompt::text() const {
  std::string joined;
  for (const PromptToken& token : tokens) joined += token.text + ' ';
  return joined;
}

Result<Prompt> make_prompt(const SpeechRequest& request) {
  const Result<Voice> voice = find_voice(request.voice);
  if (!voice) return voice.error();
  const std::string_view text = request.text;
  if (const std::size_t length = count_code_points(text); length > limits::utterance_characters) {
    return Error{fmt::format(
        "the text has {} characters, past the limit of 10,000 in one utterance; divide it", length)};
  }
  if (const Result<> checked = check_pauses(request.pauses); !checked) return checked.error();

  Prompt prompt{.voice = *voice};
  auto pause = request.pauses.begin();
  for (const std::string_view written : split_words(text)) {
    const TimedWord word{static_cast<std::size_t>(written.data() - text.data()), written.size()};
    const std::size_t word_end = word.offset + word.length;
    for (std::size_t from = word.offset, to = 0; from < word_end; from = to) {
      for (; pause != request.pauses.end() && pause->offset <= from; ++pause)
        prompt.pause_after += pause->length;
      to = pause == request.pauses.end() ? word_end : std::min(word_end, pause->offset);
      while (to < word_end && continues_character(text[to])) ++to;
      if (const Result<> added = add_part_of_word(prompt, text.substr(from, to - from), word); !added) {
        return added.error();
      }
    }
  }
  for (; pause != request.pauses.end(); ++pause) prompt.pause_after += pause->length;
  if (prompt.tokens.empty()) return Error{"there is nothing to say: the text has no words"};
  return prompt;
}

}  // namespace troupe
