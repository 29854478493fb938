#pragma once

#include <stop_token>
#include <string>
#include <string_view>

#include "runtime/base/file_system.h"

namespace troupe {

/// Runs `program` with `question` as its input, and gives all its output. A program that fails prints its
/// reason in place of an answer. It is killed if a stop is requested.
Result<std::string> ask_voice_program(const Path& program, std::string_view question,
                                      const std::stop_token& stop = {});

}  // namespace troupe
