#include "runtime/sound/word_labels.h"

#include <algorithm>

#include "runtime/base/unicode.h"
#include "runtime/speech/retiming.h"
#include "runtime/speech/word_matching.h"

namespace troupe {
namespace {

struct WordLabelRules {
  static constexpr Time lingering = std::chrono::seconds(3);  ///< Of a subtitle past its recording.
  static constexpr Time slowest_letter = std::chrono::milliseconds(150);
  static constexpr Time longest_margin = std::chrono::milliseconds(400);  ///< Of a word beyond its letters.
  static constexpr Time least_silence = std::chrono::milliseconds(100);   ///< That a label is cut short for.
  static constexpr Time near_edge =
      std::chrono::milliseconds(50);  ///< Within this, a subtitle's edge is a word's.
};

/// Chinese, Japanese and Thai, whose tools give a label to each few characters of a run.
bool is_piece_of_unspaced_text(std::string_view name) {
  constexpr std::size_t most_characters = 6;
  const std::u32string characters = code_points_of(name);
  return characters.size() <= most_characters && std::ranges::all_of(characters, [](char32_t c) {
           return (c >= 0x0E00 && c <= 0x0E7F) || (c >= 0x3000 && c <= 0x9FFF) ||
                  (c >= 0xFF00 && c <= 0xFFEF);
         });
}

Time longest_saying_of(const Label& label) {
  return WordLabelRules::longest_margin + WordLabelRules::slowest_letter * std::ssize(label.name);
}

/// A label for each word, as long as it has letters.
std::vector<Label> one_word_each(std::span<const Label> labels) {
  std::vector<Label> words;
  for (const Label& label : labels) {
    const std::vector<TimedWord> within = words_of_text(label.name);
    if (within.size() <= 1) {
      words.push_back(label);
      continue;
    }
    // A subtitle stays up for longer than it takes to say.
    const Time end = std::min(label.end, label.start + longest_saying_of(label) * 2 / 3);
    const auto moved = [&](Time time) {
      return moved_with_span(time, Time(), within.back().end, label.start, end);
    };
    for (const TimedWord& word : within)
      words.push_back(
          {label.name.substr(word.offset, word.length), moved(word.start), moved(word.end), label.line});
  }
  return words;
}

}  // namespace

std::string text_of_labels(std::span<const Label> words) {
  std::string text;
  bool runs_on = false;
  for (const Label& word : words) {
    const bool is_piece = is_piece_of_unspaced_text(word.name);
    if (!text.empty() && !(runs_on && is_piece)) text += ' ';
    text += word.name;
    runs_on = is_piece;
  }
  return text;
}

void end_with_recording(SpeechLabels& labels, const std::optional<SoundExtent>& recording) {
  if (labels.words.empty()) return;
  Label& last = labels.words.back();
  const bool starts_in_recording = recording && last.start < recording->last_heard;
  if (last.end == last.start) {
    last.end = last.start + longest_saying_of(last) / (starts_in_recording ? 1 : 2);
    if (starts_in_recording) last.end = std::min(last.end, recording->last_heard);
    labels.length = std::max(labels.length, last.end);
  } else if (starts_in_recording && labels.visemes.empty() &&
             last.end < recording->length + WordLabelRules::lingering) {
    last.end = std::min(last.end, recording->length);
  }
}

LabelledWords label_words(std::string_view text, std::span<const TimedWord> guess,
                          std::span<const Label> labels) {
  MatchedWords matched = match_words(text, guess, one_word_each(labels));
  LabelledWords found{std::move(matched.words), {}, matched.agree};
  for (const TimedWord& word : found.words) {
    // A word that the labels lack lies between two of them, and may be heard in either.
    auto first = std::min(std::ranges::upper_bound(labels, word.start, {}, &Label::end), labels.end() - 1);
    auto last =
        std::max(std::ranges::lower_bound(labels, word.end, {}, &Label::start), labels.begin() + 1) - 1;
    if (last < first) std::swap(first, last);
    const TimeWindow window{first->start, last->end};
    const bool follows_another = !found.labels.empty() && found.labels.back().window.end > window.start;
    if (follows_another) found.labels.back().closes = false;
    found.labels.push_back({window, !follows_another, true, first->line});
  }
  return found;
}

std::vector<TimedWord> heard_within_labels(std::span<const TimedWord> heard,
                                           std::span<const WordLabel> labels) {
  std::vector<TimedWord> words(heard.begin(), heard.end());
  Time reached{};
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto& [window, opens, closes, line] = labels[i];
    const Time silence_before = heard[i].start - std::max(window.start, i > 0 ? heard[i - 1].end : Time());
    const Time silence_after =
        std::min(window.end, i + 1 < heard.size() ? heard[i + 1].start : window.end) - heard[i].end;
    const auto is_near = [](Time one, Time other) {
      return std::chrono::abs(one - other) <= WordLabelRules::near_edge;
    };
    if (opens &&
        (closes ? silence_before < WordLabelRules::least_silence : is_near(window.start, heard[i].start)))
      words[i].start = window.start;
    if (closes && (opens ? silence_after < WordLabelRules::least_silence : is_near(window.end, heard[i].end)))
      words[i].end = window.end;
    words[i].start = std::max(words[i].start, reached);
    words[i].end = reached = std::max(words[i].end, words[i].start);
  }
  return words;
}

}  // namespace troupe
