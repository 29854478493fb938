#pragma once

#include <string_view>

#include "runtime/base/result.h"

namespace troupe::editor {

/// Readies a message for a strict JSON parser. Editors send broken UTF-8 and halves of surrogate pairs where
/// a buffer holds them; each becomes U+FFFD, which keeps the columns. A tree too large to build is an error.
Result<std::string> tamed_json(std::string_view text);

}  // namespace troupe::editor
