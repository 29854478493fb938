#pragma once

#include <span>

#include "runtime/social/roles/trace.h"

namespace troupe {

/// For people to read. A brief one has no beliefs, no losers and no waits.
std::string trace_text(std::span<const roles::TraceEntry> entries, bool is_brief);

/// An object whose `entries` docs/roles.md describes.
std::string trace_json(std::span<const roles::TraceEntry> entries);

}  // namespace troupe
