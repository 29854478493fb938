#pragma once

#include <span>
#include <string_view>

#include "runtime/base/result.h"

namespace troupe {

/// Bounds the objects in all lists of one name, taken together.
struct JsonListLimit {
  std::string_view key;
  std::size_t most = 0;
  std::string_view wording;  ///< Such as "1,000 actors".
};

/// Refuses JSON that is too deep or too large before it is parsed, which takes some twenty times its size.
/// Its syntax is left to the parser.
Result<> check_json_limits(std::string_view text, std::size_t million_values,
                           std::span<const JsonListLimit> lists = {});

/// From 1, with any line ends.
int line_of_offset(std::string_view text, std::size_t offset);

}  // namespace troupe
