#pragma once

#include <span>

#include "runtime/speech/prosody.h"
#include "runtime/speech/utterance.h"

namespace troupe {

struct TimedProsody {
  Time start{};
  Time end{};
  Prosody prosody;
};

/// From 0 to 1. A voice that trembles more than a frightened one also cracks and falters.
float unsteadiness_of(const Prosody& prosody);

/// Gives each of the words, which are in order, its level and brightness. Their mean level goes into
/// `Sound::decibels`, where levelling will not undo it.
Sound with_level_and_timbre(Sound sound, std::span<const TimedProsody> words);

}  // namespace troupe
