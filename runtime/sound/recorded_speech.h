#pragma once

#include <functional>

#include "runtime/sound/audibility.h"
#include "runtime/speech/labels.h"
#include "runtime/speech/voices.h"

namespace troupe {

/// What is known of a speech that is not synthesised: a text with a recording or labels or both, or
/// either of those alone.
struct RecordedSpeech {
  std::optional<SpeechRequest> text;  ///< Its voice reads it for comparison.
  std::optional<SpeechLabels> labels;
  std::optional<SoundExtent> extent;    ///< Where there is a recording.
  std::function<Result<Sound>()> load;  ///< Called only if the labels leave something to be found.
};

struct RecordedTiming {
  SpeechTiming timing;
  std::optional<std::string> doubt;  ///< Why the text seems to be that of another speech.
  int doubted_line = 0;              ///< Of the timing file, where the doubt is about that.
};

/// Takes words and visemes from the labels, and finds what they lack by alignment. With voices that make no
/// sound, what is lacking is spread evenly.
Result<RecordedTiming> time_recorded_speech(const RecordedSpeech& speech, const Voices& voices);

/// Why lips that stop moving at `spoken_end` seem to be those of another recording, if they do.
std::optional<std::string> misfit_of(Time spoken_end, const SoundExtent& recording);

}  // namespace troupe
