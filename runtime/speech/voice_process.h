#pragma once

#include <string>
#include <string_view>

#include "runtime/base/file_system.h"

namespace troupe {

/// Runs `program` with `question` as its input, and gives all its output. A program that fails prints its
/// reason in place of an answer.
Result<std::string> ask_voice_program(const Path& program, std::string_view question);

}  // namespace troupe
