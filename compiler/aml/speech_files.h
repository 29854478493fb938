#pragma once

#include "compiler/aml/aml_lowering.h"
#include "runtime/sound/recorded_speech.h"

/// Speech that comes from a recording, a timing file or both, whatever element names them.
namespace troupe {

struct SpeechFiles {
  RecordedSpeech speech;  ///< With no text yet.
  std::optional<Id<Recording>> recording;
  Span span;            ///< Where the timings are named, or else the recording.
  Path timings;         ///< Empty where there are none.
  bool misfit = false;  ///< It has been reported that they do not belong together.
};

/// Loads the files of those names, of which one may be null, and warns if they do not fit each other.
std::optional<SpeechFiles> load_speech_files(const XmlValue* audio, const XmlValue* timings,
                                             const SearchPath& folders, const FrontEnd& front_end);

/// Warns if lips that move until `spoken_end` do not fit the recording, and gives that warning.
Diagnostic* report_misfit(Time spoken_end, const SoundExtent& recording, const Span& span,
                          Diagnostics& diagnostics);

/// Warns if the text seemed to be that of another speech.
void report_doubt(const SpeechFiles& files, const RecordedTiming& found, const FrontEnd& front_end);

/// A speech with labels and no written text. Their words, if any, are its text, which `voice` can read.
std::optional<SpeechAction> speech_of_labels(SpeechFiles files, const std::string& voice,
                                             const FrontEnd& front_end);

}  // namespace troupe
