#pragma once

#include "compiler/driver/exclusions.h"

namespace troupe {

bool has_script_extension(const Path& path);

/// The given files, and the scripts and gestures under the given folders, in a stable order. Hidden
/// folders are passed over. A folder with no script in it is an error. Exclusions hold for given files too.
Result<std::vector<Path>> find_scripts(const std::vector<Path>& paths, const FileSystem& files,
                                       const Exclusions& exclusions = {});

}  // namespace troupe
