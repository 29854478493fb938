#pragma once

#include <optional>

#include "runtime/base/result.h"
#include "runtime/speech/labels.h"

/// Finds when a text's words are said, by laying a synthesised reading of it, the model, over the real one.
namespace troupe {

struct Alignment {
  SpeechTiming timing;       ///< The model's words and visemes, at the times of the real speech.
  double pace = 1;           ///< The time spent speaking, over the model's.
  bool sounds_alike = true;  ///< False where the model fits no better than it does played backward.
  std::optional<std::size_t>
      stray_word;  ///< The first that is heard far from its window, if windows were given up.
};

struct TimeWindow {
  Time start{};
  Time end{};
};

/// By the sound. Gives nothing where the recording is too short to hold the text. `windows`, if there are
/// any, say roughly when each word is said, and sound far from them all is taken for something else. They are
/// given up where the recording plainly has the words at other times.
Result<std::optional<Alignment>> align_to_sound(const Utterance& model, const Sound& recording,
                                                std::span<const TimeWindow> windows = {});

/// By the shapes of a timing file's phones. Each word starts and ends where a phone does.
std::optional<Alignment> align_to_phones(const SpeechTiming& model, const SpeechLabels& labels);

}  // namespace troupe
