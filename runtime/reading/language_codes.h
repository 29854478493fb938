#pragma once

#include <string>

#include "runtime/reading/languages.h"

namespace troupe {

/// Its code in ISO 639-2, by which a video names the language of a track. Empty where it has none.
std::string three_letter_code(const Language& language);

}  // namespace troupe
