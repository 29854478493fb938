#pragma once

#include <vector>

#include "runtime/speech/utterance.h"

namespace troupe {

/// The melody of a sound.
struct PitchTrack {
  std::size_t hop = 1;       ///< Frame `i` is centred `(i + 0.5) * hop` samples into the sound.
  std::vector<float> hertz;  ///< 0 where the voice does not sound.

  float at(std::size_t sample) const { return sample / hop < hertz.size() ? hertz[sample / hop] : 0; }
};

/// For clean speech of one voice, from 55 to 600 Hz.
PitchTrack track_pitch(const Sound& sound);

}  // namespace troupe
