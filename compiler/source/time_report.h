#pragma once

#include "compiler/source/diagnostics.h"
#include "runtime/base/limits.h"

namespace troupe {

/// Reads a time that stands at `span`, and reports what is wrong with it.
std::optional<Time> read_time(std::string_view text, const Span& span, Diagnostics& diagnostics,
                              Time longest = limits::performance);

}  // namespace troupe
