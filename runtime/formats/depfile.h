#pragma once

#include "runtime/base/file_system.h"

namespace troupe {

/// A rule for Make or Ninja that makes `target` depend on those of `inputs` that are on the disk.
std::string depfile_text(const Path& target, const std::vector<Path>& inputs);

/// Whether a text has the form that `depfile_text` gives.
bool is_depfile(std::string_view text);

}  // namespace troupe
