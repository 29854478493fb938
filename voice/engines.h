#pragma once

#include <string_view>

#include "runtime/base/result.h"
#include "runtime/speech/synthesis.h"
#include "runtime/speech/voice.h"

namespace troupe {

/// Each engine's file defines its own. Engines keep state from one utterance to the next, so a process calls
/// one of them, once. The text is tokens with one space after each.
template <VoiceEngine Engine>
Result<Synthesis> synthesise(const Voice& voice, std::string_view text);

}  // namespace troupe
