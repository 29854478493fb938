#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/base/result.h"

namespace troupe {

/// How another program ended, and what it had printed by then.
struct FilterRun {
  std::optional<int> status;  ///< Nothing where a signal ended it.
  bool ran_out_of_time = false;
  std::string output;
};

/// Runs a program on bytes that may make it crash or hang, for at most `seconds` of processor time. `words`
/// are its name, which is sought on the PATH unless it has a folder, and its arguments. Gives nothing where
/// it cannot be started.
Result<std::optional<FilterRun>> run_filter(std::vector<std::string> words, std::string_view input,
                                            unsigned seconds);

}  // namespace troupe
