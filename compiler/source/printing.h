#pragma once

#include "compiler/source/diagnostics.h"

namespace troupe {

/// For people: place, message, code, and the source line with the span underlined.
std::string diagnostics_text(std::span<const Diagnostic> diagnostics);

/// For programs: `{"diagnostics": [...]}`.
std::string diagnostics_json(std::span<const Diagnostic> diagnostics);

}  // namespace troupe
