#include "runtime/stage/dialogue/wording.h"

#include <algorithm>
#include <ranges>

#include "runtime/base/unicode.h"
#include "runtime/speech/voice.h"

namespace troupe::dialogue {
namespace {

/// A silence of this length ends a phrase, whatever the punctuation.
constexpr Time phrase_pause = std::chrono::milliseconds(180);

bool is_punctuation(char32_t c) {
  if (c < 0x80) return (c < '0' || c > '9') && ((c | 0x20) < 'a' || (c | 0x20) > 'z');
  return c < 0xC0 || (c >= 0x2000 && c < 0x2070) || (c >= 0x3000 && c < 0x3020) ||
         (c >= 0xFF00 && c < 0xFF20) || c == U'؟';
}

/// The punctuation that follows the last letter.
std::u32string closing_marks(std::string_view text) {
  const std::u32string points = code_points_of(text);
  return {std::find_if_not(points.rbegin(), points.rend(), is_punctuation).base(), points.end()};
}

}  // namespace

std::string plain_word(std::string_view written) {
  const std::u32string points = code_points_of(written);
  const auto last = std::find_if_not(points.rbegin(), points.rend(), is_punctuation).base();
  std::string plain;
  for (auto c = std::find_if_not(points.begin(), last, is_punctuation); c != last; ++c)
    append_utf8(plain, *c == U'’' ? U'\'' : small_letter(*c));
  return plain;
}

std::string language_of_voice(std::string_view voice) {
  const std::optional<Voice> found = find_voice(voice);
  if (!found) return "en";
  return std::string(without_region(found->language->tag));
}

std::vector<Word> words_of(const SpeechRequest& request, const SpeechTiming& timing, Time start) {
  const auto text_at = [text = std::string_view(request.text)](std::size_t offset, std::size_t length) {
    return text.substr(std::min(offset, text.size()), length);
  };
  std::vector<Word> words(timing.words.size());
  bool asks = false;
  Time phrase_end{};
  for (std::size_t i = words.size(); i-- > 0;) {
    const TimedWord& timed = timing.words[i];
    const TimedWord* next = i + 1 < words.size() ? &timing.words[i + 1] : nullptr;
    const std::u32string marks = closing_marks(
        text_at(timed.offset, next != nullptr ? next->offset - timed.offset : std::string_view::npos));
    const auto has = [&](const char32_t* any) { return marks.find_first_of(any) != std::u32string::npos; };
    Word& word =
        words[i] = {plain_word(text_at(timed.offset, timed.length)), start + timed.start, start + timed.end};
    word.accent = timed.accent;
    word.is_emphasised = request.emphasises({timed.offset, timed.length});
    word.closes_sentence = next == nullptr || has(U".!?…。！？؟");
    word.closes_phrase = word.closes_sentence || has(U",;:–—、，") || next->start - timed.end >= phrase_pause;
    if (word.closes_sentence) asks = has(U"?？؟");
    if (word.closes_phrase) phrase_end = word.end;
    word.in_question = asks;
    word.phrase_end = phrase_end;
    word.opens_phrase = true;
    if (next != nullptr) words[i + 1].opens_phrase = word.closes_phrase;
  }
  return words;
}

void time_nominally(std::span<Word> words, const Interval& span) {
  constexpr std::size_t between_words = 1;  // In letters.
  constexpr std::size_t between_phrases = 4;
  const auto letters = [](const Word& word) { return count_code_points(word.text) + between_words; };
  const auto pause = [](const Word& word) { return word.closes_phrase ? between_phrases : 0; };
  std::size_t total = 0;
  for (const Word& word : words) total += letters(word) + pause(word);
  const auto time_of = [&](std::size_t letter) {
    return span.start +
           scaled(span.end - span.start, static_cast<double>(letter) / static_cast<double>(total));
  };
  std::size_t letter = total;
  Time phrase_end = span.end;
  for (Word& word : words | std::views::reverse) {
    word.end = time_of(letter -= pause(word));
    word.heard_after = std::exchange(word.start, time_of(letter -= letters(word)));
    word.heard_after -= word.start;
    word.phrase_end = phrase_end = word.closes_phrase ? word.end : phrase_end;
    word.accent.reset();
  }
}

}  // namespace troupe::dialogue
