#pragma once

#include <vector>

#include "runtime/base/result.h"
#include "runtime/speech/utterance.h"

namespace troupe {

/// The sound at `rate` samples a second, with no delay.
Result<std::vector<float>> resampled(const Sound& sound, int rate);

}  // namespace troupe
