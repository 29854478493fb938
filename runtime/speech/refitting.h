#pragma once

#include "runtime/speech/prompt.h"

namespace troupe {

/// How many times quicker a prompt that takes `length` must be spoken to take `duration`. Past twice or half
/// its pace, that is an error.
Result<double> haste_to_fit(const Prompt& prompt, Time length, Time duration);

/// Makes an utterance that is near that length exactly so long. It may have no sound.
Utterance fitted_to_length(Utterance utterance, Time length);

/// The sound, with its words at the times of `timing`. A program that another release or another processor
/// has timed thus keeps its lips in step. A sound that is in step already is not touched.
Sound sound_in_step(Utterance utterance, const SpeechTiming& timing);

}  // namespace troupe
