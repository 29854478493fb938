#pragma once

#include "voice/natural/phonemes.h"

namespace troupe {

/// One of eSpeak NG's phonemes in the characters that Kokoro was trained on.
std::u32string kokoro_spelling(const Phoneme& phoneme, const Language& language);

}  // namespace troupe
