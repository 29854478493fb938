#pragma once

#include "runtime/base/file_system.h"

/// How files are named to other programs.
namespace troupe {

/// Links are followed, since a service or a patch needs the file that the repository holds.
std::string from_working_folder(const Path& file);

std::string percent_encoded(std::string_view text, bool (*needs_it)(char));

/// A path as it stands in a URI.
std::string uri_encoded(std::string_view path);

}  // namespace troupe
