#pragma once

#include <vector>

#include "runtime/base/result.h"
#include "runtime/speech/utterance.h"

namespace troupe {

/// The sound at `soundtrack_rate`, with no delay, and its `decibels` above -16 LUFS. Its peaks may pass 1.
Result<std::vector<float>> level_sound(const Sound& sound);

}  // namespace troupe
