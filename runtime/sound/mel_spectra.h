#pragma once

#include <Eigen/Core>
#include <vector>

#include "runtime/base/result.h"
#include "runtime/speech/utterance.h"

namespace troupe {

/// Power in bands that are evenly spaced to the ear, up to 7 kHz.
using MelSpectrum = Eigen::Array<float, 24, 1>;

/// One for each `speech_frame_length` of a sound at any rate.
Result<std::vector<MelSpectrum>> mel_spectra(const Sound& sound);

}  // namespace troupe
