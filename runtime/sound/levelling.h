#pragma once

#include <cmath>

#include "runtime/base/result.h"
#include "runtime/speech/utterance.h"

namespace troupe {

/// The sound at `soundtrack_rate`, with no delay, and its `decibels` above -16 LUFS. Its peaks may pass 1.
Result<Sound> level_sound(const Sound& sound);

inline float gain_of(float decibels) { return std::pow(10.0F, decibels / 20); }

}  // namespace troupe
