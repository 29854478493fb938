#include <fmt/core.h>

#include "runtime/formats/timing_json.h"
#include "runtime/formats/transcript.h"

namespace troupe {
namespace {

std::optional<double> in_unit(std::optional<double> time, double seconds_per_unit) {
  return time ? std::optional(*time * seconds_per_unit) : std::nullopt;
}

/// A word or a segment, with its times as Whisper, whisper.cpp or Transformers writes them.
TranscriptRow row_of_record(const JsonView& record, TypedNumbers& numbers) {
  TranscriptRow row{member_among(record, {"word", "text"}).text(), {}, {}, line_of_record(record)};
  if (const JsonView offsets = record["offsets"]) {
    row.start = in_unit(number_in(offsets, "from", numbers), 1e-3);
    row.end = in_unit(number_in(offsets, "to", numbers), 1e-3);
  } else if (const JsonView pair = record["timestamp"]) {
    if (!pair.at(0).json().is_null()) row.start = pair.at(0).real();
    if (!pair.at(1).json().is_null()) row.end = pair.at(1).real();
  } else {
    for (const auto& [key, time] : {std::pair("start", &row.start), {"end", &row.end}}) {
      *time = number_in(record, key, numbers);
      record[key].require(*time || !record[key], "a time in seconds is expected");
    }
  }
  return row;
}

/// WhisperX gives no times to what it cannot align, such as a number, and ElevenLabs lists spaces and sounds.
void add_word_rows(const JsonView& words, const TranscriptRow& whole, TypedNumbers& numbers,
                   std::vector<TranscriptRow>& rows) {
  const std::size_t first = rows.size();
  bool is_in_note = false;
  for (const JsonView& word : words.items()) {
    TranscriptRow row = row_of_record(word, numbers);
    // A note such as "[door slams]" may be several words.
    is_in_note = is_in_note || trim(row.text).starts_with('[');
    if (!is_in_note && word["type"].text("word") == "word") rows.push_back(row);
    is_in_note = is_in_note && row.text.find(']') == std::string::npos;
  }
  if (rows.size() == first) return;
  if (!rows[first].start) rows[first].start = whole.start;
  if (!rows.back().start && !rows.back().end) rows.back().end = whole.end;
  punctuate_rows(std::span(rows).subspan(first), whole.text);
}

/// With `--max-len 1`, whisper.cpp makes a segment of each token. One with no space before it goes on a word.
void join_token_rows(std::vector<TranscriptRow>& rows) {
  if (std::ranges::any_of(rows, [](const TranscriptRow& row) { return split_words(row.text).size() > 1; }) ||
      std::ranges::none_of(rows, [](const TranscriptRow& row) { return row.text.starts_with(' '); }))
    return;
  std::vector<TranscriptRow> words;
  for (TranscriptRow& row : rows) {
    if (words.empty() || row.text.starts_with(' ') || trim(words.back().text).empty()) {
      words.push_back(std::move(row));
    } else {
      words.back().text += row.text;
      words.back().end = row.end;
    }
  }
  rows = std::move(words);
}

/// ElevenLabs's two forms: with ends in seconds, or over a WebSocket with lengths in milliseconds.
std::vector<TranscriptRow> character_rows(const JsonView& alignment) {
  const bool is_in_seconds = bool{alignment["characters"]};
  const JsonView characters = member_among(alignment, {"characters", "chars"});
  const JsonView starts = member_among(alignment, {"characterstarttimesseconds", "charstarttimesms"});
  const JsonView ends =
      member_among(alignment, {"characterendtimesseconds", "chardurationsms", "charsdurationsms"});
  if (starts.size() != characters.size() || ends.size() != characters.size()) {
    characters.fail(fmt::format("there are {} characters, with {} starts and {} ends", characters.size(),
                                starts.size(), ends.size()));
  }
  std::vector<TranscriptRow> rows;
  for (std::size_t i = 0; i < characters.size(); ++i) {
    const double start = starts.at(i).real();
    const double end = ends.at(i).real();
    rows.push_back({characters.at(i).text(), is_in_seconds ? start : start / 1000,
                    is_in_seconds ? end : (start + end) / 1000, line_of_record(alignment)});
  }
  return rows;
}

/// A word's punctuation has the time of the pause after it, and a tag such as `[whispers]` is not said.
std::vector<TranscriptRow> words_of_characters(std::span<const TranscriptRow> characters) {
  std::vector<TranscriptRow> words;
  bool is_in_word = false;
  std::string closing;
  for (std::size_t i = 0; i < characters.size(); ++i) {
    const TranscriptRow& character = characters[i];
    const std::string_view next = i + 1 < characters.size() ? std::string_view(characters[i + 1].text) : " ";
    if (closing.empty() && character.text == "[") closing = "]";
    if (closing.empty() && character.text == "<" && !next.empty() && next[0] >= 'a' && next[0] <= 'z')
      closing = ">";
    if (!closing.empty() || trim(character.text).empty()) {
      if (character.text == closing) closing.clear();
      is_in_word = false;
    } else if (!std::exchange(is_in_word, true)) {
      words.push_back(character);
    } else {
      words.back().text += character.text;
      if (character.text.find_first_not_of(".,;:!?\"')") != std::string::npos)
        words.back().end = character.end;
    }
  }
  return words;
}

}  // namespace

JsonTimings read_character_alignment(std::span<const JsonView> records, TypedNumbers& /*numbers*/) {
  constexpr double restart = 0.05;
  std::vector<TranscriptRow> characters;
  for (const JsonView& record : records) {
    const JsonView within = member_among(record, {"alignment", "normalizedalignment"});
    const JsonView& alignment = within ? within : record;
    if (!member_among(alignment, {"characterstarttimesseconds", "charstarttimesms"})) continue;
    const std::vector<TranscriptRow> piece = character_rows(alignment);
    // The pieces of a stream may each count from their own start.
    const bool starts_again =
        !characters.empty() && !piece.empty() && *piece.front().start < *characters.back().end - restart;
    const double offset = starts_again ? *characters.back().end : 0;
    for (const TranscriptRow& row : piece)
      characters.push_back({row.text, *row.start + offset, *row.end + offset, row.line});
  }
  if (characters.empty()) return std::nullopt;
  return labels_of_transcript(words_of_characters(characters));
}

JsonTimings read_transcription(std::span<const JsonView> records, TypedNumbers& numbers) {
  const JsonView& first = records.front();
  const bool is_one_whole = records.size() == 1 &&
                            member_among(first, {"segments", "transcription", "chunks"}) &&
                            first["words"].size() == 0;
  const std::vector<JsonView> segments =
      is_one_whole ? member_among(first, {"segments", "transcription", "chunks"}).items()
                   : std::vector<JsonView>(records.begin(), records.end());
  if (!is_one_whole && !member_among(first, {"words", "start", "offsets"})) return std::nullopt;
  std::vector<TranscriptRow> rows;
  bool has_words = false;
  for (const JsonView& segment : segments) {
    TranscriptRow row = row_of_record(segment, numbers);
    if (segment["words"].size() > 0) {
      add_word_rows(segment["words"], row, numbers, rows);
      has_words = true;
    } else if (segment["type"].text() != "spacing" && segment["type"].text() != "audio_event") {
      if (!row.start && !segment["word"])
        return error_at(row.line, "a segment needs a 'start' and an 'end' in seconds");
      rows.push_back(std::move(row));
    }
  }
  if (!rows.empty() &&
      std::ranges::none_of(rows, [](const TranscriptRow& row) { return row.start.has_value(); }))
    return std::nullopt;
  if (!has_words) join_token_rows(rows);
  for (TranscriptRow& row : rows) row.text = spoken_part_of(row.text);
  return labels_of_transcript(rows);
}

}  // namespace troupe
