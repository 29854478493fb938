#pragma once

#include "runtime/speech/prompt.h"
#include "runtime/speech/synthesis.h"

namespace troupe {

/// Cuts the engine's sound to the fixed margins, puts in the author's pauses, and times words and visemes.
/// `synthesis` has at least one phone.
Utterance assemble_utterance(const Prompt& prompt, const Synthesis& synthesis);

}  // namespace troupe
