#pragma once

#include <string>
#include <string_view>

#include "runtime/base/result.h"
#include "runtime/speech/synthesis.h"
#include "runtime/speech/voice.h"

/// Both engines keep state from one utterance to the next, so a process calls one of these, once. The text
/// is tokens with one space after each.
namespace troupe {

Result<Synthesis> speak_with_flite(const Voice& voice, std::string_view text);

Result<Synthesis> speak_with_espeak(const Voice& voice, const std::string& text);

}  // namespace troupe
