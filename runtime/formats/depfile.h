#pragma once

#include "runtime/base/file_system.h"

namespace troupe {

/// A rule for Make or Ninja that makes `target` depend on those of `inputs` that are on the disk.
std::string depfile_text(const Path& target, const std::vector<Path>& inputs);

}  // namespace troupe
