#pragma once

#include <vector>

#include "runtime/speech/utterance.h"

namespace troupe {

/// For the power of each frame of a sound: from 0, its background, to 1, surely speech.
std::vector<float> loudness_of_frames(std::vector<float> powers);

/// How long a recording lasts, and the part of it that is not silence.
struct SoundExtent {
  Time length{};
  Time first_heard{};
  Time last_heard{};  ///< Zero for silence.
};

SoundExtent extent_of(const Sound& sound);

}  // namespace troupe
