#pragma once

#include <string>
#include <string_view>

#include "runtime/base/result.h"
#include "runtime/speech/voice.h"

namespace troupe {

/// One of the author's words in characters that the voice's engine reads; it may become several words, or
/// none. A character that the engine would drop or spell out is an error.
Result<std::string> spell_for(const Voice& voice, std::string_view text);

/// Whether an ASCII character shapes the phrasing, and is not itself read out.
bool is_punctuation(char c);

}  // namespace troupe
