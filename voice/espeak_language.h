#pragma once

#include <string_view>

#include "runtime/base/result.h"
#include "runtime/reading/languages.h"

namespace troupe {

inline std::string_view espeak_name_of(const Language& language) {
  return language.espeak_name.empty() ? language.tag : language.espeak_name;
}

/// Readies eSpeak NG for a language, with nothing left of the last text. Gives its samples per second.
Result<int> load_espeak_language(std::string_view name, std::string_view variant = "");

}  // namespace troupe
