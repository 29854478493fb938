#pragma once

#include <optional>

#include "runtime/base/result.h"
#include "runtime/speech/labels.h"

/// What the readers of subtitles, transcriptions and synthesisers' marks share. Unlike a phonetician's
/// labels, their times may overlap, be missing or take no time, and their text may hold what nobody says.
namespace troupe {

/// A word, or several. Times are in seconds.
struct TranscriptRow {
  std::string text;
  std::optional<double> start;
  std::optional<double> end;
  int line = 0;
};

/// Without markup, notes of sounds and the names of speakers: `<i>`, `{\an8}`, `[music]`, `(laughs)`, `♪`,
/// `ANA:`.
std::string spoken_part_of(std::string_view line);

/// Gives words the punctuation that they have in the text that they were cut from.
void punctuate_rows(std::span<TranscriptRow> words, std::string_view text);

/// The rows as labels of words. One with no end lasts until the next starts, and the last such keeps no
/// length. One that takes no time shares its neighbour's label.
Result<SpeechLabels> labels_of_transcript(std::span<const TranscriptRow> rows);

}  // namespace troupe
