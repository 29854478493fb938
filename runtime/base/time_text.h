#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/base/limits.h"
#include "runtime/base/result.h"
#include "runtime/base/time.h"

namespace troupe {

/// Reads `mm:ss:mmm`, `mm:ss.mmm`, `mm:ss`, `1.5`, `1.5s`, `250ms`, `10min` or `2h`.
Result<Time> parse_time(std::string_view text, Time longest = limits::performance);

/// For a time with two colons whose last field is not three digits, each thing it could mean, written
/// unambiguously. Empty for any other text.
std::vector<std::string> readings_of_ambiguous_time(std::string_view text);

/// Seconds to the millisecond, such as `1.25s`.
std::string format_time(Time time);

}  // namespace troupe
