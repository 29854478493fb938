#pragma once

#include <string>
#include <string_view>

#include "runtime/base/result.h"
#include "runtime/body/pose.h"

namespace troupe {

struct ExpressionFile {
  std::string meaning;  ///< The file's first line, where that is a comment.
  FacePose face{};
};

/// Reads an `.ex` file: on each line a low-level FAP, by name or number, and its value.
Result<ExpressionFile> read_expression(std::string_view text);

}  // namespace troupe
