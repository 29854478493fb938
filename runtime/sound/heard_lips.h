#pragma once

#include <vector>

#include "runtime/base/result.h"
#include "runtime/speech/utterance.h"

namespace troupe {

/// The shapes of the mouth for speech whose words are not known, from its loudness and its spectrum.
Result<std::vector<TimedViseme>> lips_of_sound(const Sound& sound);

}  // namespace troupe
