#pragma once

#include <string>
#include <string_view>

#include "runtime/formats/typed_values.h"
#include "runtime/speech/utterance.h"

namespace troupe {

/// Reads a `.vis` file: one `start end viseme` on each line, in order of time. The viseme is a name or
/// MPEG-4's number, and `#` starts a comment. The speech ends with its last line, and has no words.
Result<SpeechTiming> read_visemes(std::string_view text, TypedNumbers& numbers);

}  // namespace troupe
