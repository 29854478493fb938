#pragma once

#include "player/assistant/tools.h"

/// The Model Context Protocol: JSON-RPC, a message to a line.
namespace troupe::assistant {

/// The line that answers a message; empty for one that needs no answer.
std::string answer_message(const Result<std::string>& line, const Workbench& bench, std::string_view version);

/// Answers until the input ends.
Result<> serve_tools(const Workbench& bench, std::string_view version, int input, int output);

}  // namespace troupe::assistant
