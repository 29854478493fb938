#pragma once

#include <span>

#include "compiler/draft/options.h"
#include "player/export/request.h"

namespace troupe {

enum class Command : std::uint8_t { help, check, compile, render, convert, list };

struct CommandLine {
  Command command = Command::help;
  std::string help;  ///< What `--help` or `--version` prints.
  std::vector<Path> inputs;
  CompileOptions options;
  std::optional<Path> root;
  bool json = false;
  bool quiet = false;
  bool strict = false;
  bool bake = false;
  std::optional<Path> program_output;
  std::optional<Path> depfile;
  std::optional<Path> table;  ///< Of `--each`.
  RenderRequest render;       ///< For `convert` too.
  std::string list_kind;
};

Result<CommandLine> parse_command_line(std::span<char* const> arguments);

}  // namespace troupe
