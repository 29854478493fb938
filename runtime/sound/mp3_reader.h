#pragma once

#include "runtime/sound/downmix.h"

namespace troupe {

/// Whether MPEG audio frames begin a file, after any ID3 tag and padding.
bool is_mp3(std::string_view bytes);

/// Decodes every frame. libsndfile stops at the length that it guesses from the first.
Result<> read_mp3(std::string_view bytes, Downmix& mix);

}  // namespace troupe
