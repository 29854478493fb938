#pragma once

#include "runtime/base/file_system.h"

namespace troupe::editor {

/// Nothing unless it is a `file:` URI of this machine.
std::optional<Path> path_of_uri(std::string_view uri);

/// `path` is absolute.
std::string uri_of_path(const Path& path);

}  // namespace troupe::editor
