#pragma once

#include <Eigen/Core>
#include <vector>

#include "runtime/base/result.h"
#include "runtime/speech/utterance.h"

namespace troupe {

inline constexpr Time speech_frame_length = std::chrono::milliseconds(10);

/// What a moment of speech is like. The nearer two directions are, the more alike the sounds.
using SpeechVector = Eigen::Matrix<float, 24, 1>;

struct SpeechFrame {
  SpeechVector sound = SpeechVector::Zero();  ///< Of length 1, or 0.
  float loudness = 0;                         ///< From 0, the background, to 1, surely speech.
};

using SpeechFrames = std::vector<SpeechFrame>;

/// The frame that begins nearest to `time`.
constexpr std::size_t speech_frame_at(Time time) {
  return static_cast<std::size_t>((time + speech_frame_length / 2) / speech_frame_length);
}

struct ComparableFrames {
  SpeechFrames recording;
  SpeechFrames model;
};

/// Mel cepstra and their slopes, with what sets two voices and two rooms apart taken out: each has zero mean
/// and unit variance over the speech, and the model loses whatever the recording's noise would hide.
Result<ComparableFrames> frames_of_sounds(const Sound& recording, const Sound& model);

/// Frames that tell only the shape of the mouth.
SpeechFrames frames_of_visemes(const std::vector<TimedViseme>& visemes, Time length);

}  // namespace troupe
