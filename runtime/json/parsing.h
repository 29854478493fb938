#pragma once

#include <nlohmann/json.hpp>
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

/// Parses JSON within those limits. A fault of syntax is given with its line, and its byte within that line.
Result<nlohmann::json> parse_json(std::string_view text, std::size_t million_values = 1,
                                  std::span<const JsonListLimit> lists = {});

/// On one line. Bytes that are not UTF-8 become U+FFFD.
inline std::string json_line(const auto& json) {
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

/// From 1, with any line ends.
int line_of_offset(std::string_view text, std::size_t offset);

}  // namespace troupe
