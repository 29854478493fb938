#pragma once

#include <functional>

#include "runtime/base/output_file.h"

namespace troupe {

struct PlannedOutput {
  Path path;
  std::function<Result<>(OutputFile&)> write;
};

/// Finds out, before the long work begins, whether a name is an input, is given twice or cannot be written.
Result<> check_writable(const std::vector<Path>& paths, const std::vector<Path>& inputs);

/// Replaces no earlier file until all have been written. No output may be one of `inputs`.
Result<> write_all(const std::vector<PlannedOutput>& planned, const std::vector<Path>& inputs);

}  // namespace troupe
