#pragma once

#include "runtime/base/file_system.h"
#include "runtime/formats/typed_values.h"
#include "runtime/speech/labels.h"

/// The files that say when each part of a speech is heard. Each reader takes UTF-8.
namespace troupe {

struct TimingReading {
  SpeechLabels labels;
  std::vector<Error> unknown_phones;   ///< One for each phone with no viseme, at its first line.
  std::optional<Error> decimal_comma;  ///< A warning, at the first one.
};

/// Whether the name alone says that this is a timing file.
bool is_timing_file(const Path& path);

/// Tells TextGrids, JSON and subtitles by their content, and the others by their names. Text that is not
/// UTF-8 is taken for Windows-1252.
Result<TimingReading> read_timings(const Path& path, std::string_view text);

/// A phone and its length on each line: MBROLA's, in milliseconds, or Greta's, in seconds.
Result<SpeechLabels> read_pho(std::string_view text, TypedNumbers& numbers);

/// HTK's labels in units of 100 ns, plain or with their context; or the same, or Festival's, in seconds.
Result<SpeechLabels> read_lab(std::string_view text, TypedNumbers& numbers);

/// Praat's long or short text form.
Result<SpeechLabels> read_textgrid(std::string_view text, TypedNumbers& numbers);

/// Rhubarb Lip Sync's mouth shapes.
Result<SpeechLabels> read_rhubarb_tsv(std::string_view text, TypedNumbers& numbers);

/// Whisper's, ElevenLabs's, Polly's, Azure's or Rhubarb's: one value, or one on each line. A label of words
/// may hold several, and the last has no length where the file gives it no end.
Result<SpeechLabels> read_timing_json(std::string_view text, TypedNumbers& numbers);

/// SRT or WebVTT. Each cue is one label of words.
Result<SpeechLabels> read_subtitles(std::string_view text);

/// A heading, and then a start and an end in milliseconds and a text on each line.
Result<SpeechLabels> read_whisper_tsv(std::string_view text);

}  // namespace troupe
