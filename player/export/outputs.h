#pragma once

#include <functional>

#include "runtime/base/output_file.h"

namespace troupe {

struct PlannedOutput {
  Path path;
  std::function<Result<>(OutputFile&)> write;
};

/// Replaces no earlier file until all have been written. No output may be one of `inputs`.
Result<> write_all(const std::vector<PlannedOutput>& planned, const std::vector<Path>& inputs);

}  // namespace troupe
