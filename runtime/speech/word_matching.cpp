#include "runtime/speech/word_matching.h"

#include <algorithm>
#include <tuple>

#include "runtime/base/text.h"
#include "runtime/base/unicode.h"
#include "runtime/speech/retiming.h"

namespace troupe {
namespace {

bool is_any_punctuation(char32_t character) {
  return (character >= 0x2000 && character <= 0x2027) || (character >= 0x3000 && character <= 0x3011) ||
         std::u32string_view(U".,;:!?'\"()[]{}<>|^-¡¿«»‹›，！？：；،؟।").find(character) !=
             std::u32string_view::npos;
}

std::u32string bare_letters(std::string_view word) {
  std::u32string letters;
  while (!word.empty()) {
    const char32_t character = take_code_point(word).value_or(U'.');
    if (!is_any_punctuation(character) && character != ' ') letters += small_letter(character);
  }
  return letters;
}

using Spellings = std::span<const std::u32string>;

std::u32string run_together(Spellings spellings) {
  std::u32string all;
  for (const std::u32string& spelling : spellings) all += spelling;
  return all;
}

/// The places in each list of their longest common subsequence.
std::vector<std::pair<std::size_t, std::size_t>> common_words(Spellings ours, Spellings theirs) {
  // The longest text has 5,000 words. Labels that pass this are far too many to be its words.
  constexpr std::size_t most_cells = 32'000'000;
  const std::size_t width = theirs.size() + 1;
  if ((ours.size() + 1) * width > most_cells) return {};
  std::vector<std::uint16_t> longest((ours.size() + 1) * width);
  const auto from = [&](std::size_t i, std::size_t j) -> std::uint16_t& { return longest[i * width + j]; };
  for (std::size_t i = ours.size(); i-- > 0;) {
    for (std::size_t j = theirs.size(); j-- > 0;) {
      from(i, j) = ours[i] == theirs[j] ? static_cast<std::uint16_t>(from(i + 1, j + 1) + 1)
                                        : std::max(from(i + 1, j), from(i, j + 1));
    }
  }
  std::vector<std::pair<std::size_t, std::size_t>> pairs;
  for (std::size_t i = 0, j = 0; i < ours.size() && j < theirs.size();) {
    if (ours[i] == theirs[j]) {
      pairs.emplace_back(i++, j++);
    } else {
      ++(from(i + 1, j) >= from(i, j + 1) ? i : j);
    }
  }
  return pairs;
}

/// With no labels of their own, the words take the time from `start` to `end`.
void share_labels(std::span<TimedWord> words, std::span<const Label> labels, Time start, Time end) {
  if (words.empty()) return;
  const Time old_start = words.front().start;
  const Time old_end = words.back().end;
  if (!labels.empty()) std::tie(start, end) = std::pair(labels.front().start, labels.back().end);
  for (TimedWord& word : words) {
    for (Time* time : {&word.start, &word.end})
      *time = moved_with_span(*time, old_start, old_end, start, end);
  }
  if (labels.size() < words.size()) return;
  // Each word takes whole labels: one at least, and those whose middles it covers.
  for (std::size_t i = 0, next = 0; i < words.size(); ++i) {
    words[i].start = labels[next++].start;
    const std::size_t words_left = words.size() - 1 - i;
    while (next + words_left < labels.size() &&
           (words_left == 0 || (labels[next].start + labels[next].end) / 2 < words[i].end)) {
      ++next;
    }
    words[i].end = labels[next - 1].end;
  }
}

}  // namespace

std::vector<TimedWord> words_of_text(std::string_view text) {
  constexpr Time letter = std::chrono::milliseconds(60);
  std::vector<TimedWord> words;
  for (const std::string_view word : split_words(text)) {
    const Time start = words.empty() ? Time() : words.back().end;
    const Time length = letter * std::ssize(bare_letters(word));
    if (length > Time())
      words.push_back(
          {static_cast<std::size_t>(word.data() - text.data()), word.size(), start, start + length});
  }
  return words;
}

MatchedWords match_words(std::string_view text, std::span<const TimedWord> guess,
                         std::span<const Label> labels) {
  std::vector<std::u32string> ours;
  std::vector<std::u32string> theirs;
  for (const TimedWord& word : guess) ours.push_back(bare_letters(text.substr(word.offset, word.length)));
  for (const Label& label : labels) theirs.push_back(bare_letters(label.name));
  auto anchors = common_words(ours, theirs);
  std::size_t agreed = anchors.size();
  anchors.emplace_back(ours.size(), theirs.size());

  std::vector<TimedWord> words(guess.begin(), guess.end());
  std::size_t word = 0;
  std::size_t label = 0;
  for (const auto& [next_word, next_label] : anchors) {
    const Time free_from = label > 0 ? labels[label - 1].end : labels.front().start;
    const Time free_to = next_label < labels.size() ? labels[next_label].start : labels.back().end;
    share_labels(std::span(words).subspan(word, next_word - word), labels.subspan(label, next_label - label),
                 free_from, free_to);
    if (run_together(Spellings(ours).subspan(word, next_word - word)) ==
        run_together(Spellings(theirs).subspan(label, next_label - label))) {
      agreed += next_word - word;
    }
    if (next_word == words.size()) break;
    words[next_word].start = labels[next_label].start;
    words[next_word].end = labels[next_label].end;
    word = next_word + 1;
    label = next_label + 1;
  }
  return {std::move(words), 2 * agreed >= guess.size()};
}

}  // namespace troupe
