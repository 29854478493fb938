#include "runtime/formats/transcript.h"

#include <fmt/format.h>
#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/base/unicode.h"
#include "runtime/formats/label_rows.h"
#include "runtime/formats/typed_values.h"

namespace troupe {
namespace {

/// A letter or a digit of any script, or a sign that is read aloud.
bool is_said_character(char32_t c) {
  if (c < 0x80)
    return std::u32string_view(U" \t\r\n.,;:!?'\"()[]{}<>|^-_*/\\~`").find(c) == std::u32string_view::npos;
  const bool is_punctuation =
      (c >= 0x2000 && c <= 0x206F) || (c >= 0x3000 && c <= 0x3011) ||
      std::u32string_view(U"\u00A0¡¿«»，！？：；（）،؟।").find(c) != std::u32string_view::npos;
  return !is_punctuation;
}

bool has_something_to_say(std::string_view text) {
  return std::ranges::any_of(code_points_of(text), is_said_character);
}

/// An opening that is never closed is kept.
std::string without_enclosed(std::string_view text, std::string_view opening, char closing) {
  constexpr std::size_t longest = 200;
  std::string kept;
  for (std::size_t at = text.find(opening); at != std::string_view::npos; at = text.find(opening)) {
    const std::size_t end = text.substr(0, at + longest).find(closing, at);
    if (end == std::string_view::npos) break;
    // As in "x < 3" and "<5%", but not WebVTT's "<00:01.000>".
    const bool is_sign = closing == '>' && (is_space(text[at + 1]) || is_digit(text[at + 1])) &&
                         !parse_clock(text.substr(at + 1, end - at - 1));
    kept += text.substr(0, is_sign ? at + 1 : at);
    text.remove_prefix(is_sign ? at + 1 : end + 1);
  }
  return kept += text;
}

bool is_speaker_name(std::string_view text) {
  constexpr std::size_t longest = 24;
  return text.size() <= longest && (text.empty() || !is_digit(text.front())) &&
         text.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_ .#") == std::string_view::npos;
}

/// The bytes of punctuation with which a text opens.
std::size_t punctuation_length(std::string_view text) {
  for (std::string_view rest = text;;) {
    const std::size_t length = text.size() - rest.size();
    if (rest.empty() || is_space(rest.front()) || is_said_character(take_code_point(rest).value_or(U'a')))
      return length;
  }
}

/// Rows with something to say, each with a start.
std::vector<TranscriptRow> said_rows(std::span<const TranscriptRow> rows) {
  std::vector<TranscriptRow> said;
  for (TranscriptRow row : rows) {
    row.text = fmt::to_string(fmt::join(split_words(row.text), " "));
    if (!has_something_to_say(row.text)) {
      if (!said.empty() && !said.back().text.ends_with(row.text)) said.back().text += row.text;
      continue;
    }
    if (!row.start) row.start = said.empty() ? 0 : said.back().end.value_or(*said.back().start);
    said.push_back(std::move(row));
  }
  return said;
}

}  // namespace

std::string spoken_part_of(std::string_view line) {
  std::string text =
      without_enclosed(without_enclosed(without_enclosed(line, "<", '>'), "{\\", '}'), "[", ']');
  std::string_view rest = trim(text);
  // A dash or two arrows mark a change of speaker.
  if (rest.starts_with(">>") || (rest.size() > 1 && rest[0] == '-' && !is_digit(rest[1])))
    rest = trim(rest.substr(std::min(rest.find_first_not_of("->"), rest.size())));
  if (const std::size_t colon = rest.find(':'); colon != std::string_view::npos &&
                                                is_speaker_name(rest.substr(0, colon)) &&
                                                (colon + 1 == rest.size() || is_space(rest[colon + 1])))
    rest = trim(rest.substr(colon + 1));
  if (rest.starts_with('(') && rest.find(')') != std::string_view::npos)
    rest = trim(rest.substr(rest.find(')') + 1));
  std::string spoken;
  for (const char32_t character : code_points_of(rest)) {
    if (character < U'♩' || character > U'♬') append_utf8(spoken, character);
  }
  return has_something_to_say(spoken) || spoken == trim(line) ? spoken : "";
}

void punctuate_rows(std::span<TranscriptRow> words, std::string_view text) {
  constexpr std::size_t reach = 80;
  for (TranscriptRow& word : words) {
    const std::string_view bare = trim(word.text);
    const std::size_t at = text.substr(0, reach + bare.size()).find(bare);
    if (at == std::string_view::npos || !has_something_to_say(bare)) continue;
    const std::size_t run = text.substr(0, at).find_last_of(" \t\r\n") + 1;
    const std::size_t start = run + punctuation_length(text.substr(run)) >= at ? run : at;
    const std::size_t end = at + bare.size() + punctuation_length(text.substr(at + bare.size()));
    word.text = text.substr(start, end - start);
    text.remove_prefix(end);
  }
}

Result<SpeechLabels> labels_of_transcript(std::span<const TranscriptRow> rows) {
  constexpr double shortest = 0.005;
  constexpr double most_disorder = 0.5;
  const std::vector<TranscriptRow> said = said_rows(rows);
  if (said.empty()) return Error{"the file has no words that are said"};
  std::vector<LabelRow> merged;
  for (const TranscriptRow& row : said) {
    const double start = *row.start;
    if (row.end && *row.end < start)
      return error_at(row.line, fmt::format("'{}' ends at {:g}s, before its start at {:g}s",
                                            excerpt(row.text), *row.end, start));
    if (!merged.empty() && start < merged.back().start - most_disorder) {
      return error_at(row.line,
                      fmt::format("'{}' starts at {:g}s, before the one above it at {:g}s; put them in order",
                                  excerpt(row.text), start, merged.back().start));
    }
    const double end = std::max(row.end.value_or(INFINITY), start + shortest);
    if (!merged.empty() && start < merged.back().start + 2 * shortest) {
      (merged.back().name += ' ') += row.text;
      merged.back().end = std::isinf(merged.back().end) ? std::max(end, merged.back().start + shortest)
                                                        : std::max(merged.back().end, end);
      continue;
    }
    if (!merged.empty()) merged.back().end = std::min(merged.back().end, start);
    if (const Result<> added = add_label_row(merged, {row.text, start, end, row.line}); !added)
      return added.error();
  }
  const bool is_open = std::isinf(merged.back().end);
  if (is_open) merged.back().end = merged.back().start + shortest;
  SpeechLabels labels;
  Result<std::vector<Label>> words = labels_of_rows(merged, 1, labels.length, LabelKind::said);
  if (!words) return words.error();
  labels.words = std::move(*words);
  if (is_open) labels.words.back().end = labels.words.back().start;
  return labels;
}

}  // namespace troupe
