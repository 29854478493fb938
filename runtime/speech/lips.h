#pragma once

#include <span>

#include "runtime/body/pose.h"
#include "runtime/speech/utterance.h"

namespace troupe {

/// The mouth at `time` from the start of a speech, with each shape coloured by its neighbours. The lips
/// close fully for every `pp` and reach the teeth for every `ff`, for long enough that 25 frames/s show it.
/// Continuous in time, and at rest from `lip_lead` before the first viseme and after the last.
FacePose lips_at(std::span<const TimedViseme> visemes, const VisemeShapes& shapes, Time time);

inline constexpr Time lip_lead = std::chrono::milliseconds(150);

}  // namespace troupe
