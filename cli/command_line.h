#pragma once

#include <span>

#include "compiler/draft/options.h"
#include "compiler/source/catalogue.h"
#include "player/export/request.h"
#include "player/preview/options.h"
#include "player/serve/settings.h"
#include "player/simulation/request.h"
#include "runtime/social/demeanour/network.h"

namespace troupe {

enum class Command : std::uint8_t {
  help,
  check,
  compile,
  render,
  join,
  play,
  convert,
  list,
  explain,
  lsp,
  serve,
  mcp,
  simulate,
  trace,
  voices,
  start,  ///< `troupe new`
  doctor
};

enum class Starter : std::uint8_t { screenplay, lesson, group };
inline constexpr EnumNames<Starter, 3> starter_names = {{"screenplay", "lesson", "group"}};

enum class ReportFormat : std::uint8_t { text, json, sarif, github };
inline constexpr EnumNames<ReportFormat, 4> report_format_names = {{"text", "json", "sarif", "github"}};

/// The flags that only `check` takes.
struct CheckRequest {
  bool fix = false;
  bool diff = false;
  std::vector<std::string> excludes;
  std::optional<Path> baseline;
  std::optional<Path> new_baseline;
};

struct TraceRequest {
  std::optional<std::string> actor;
  std::optional<Path> profiles;
  demeanour::ProfileLevel into = demeanour::ProfileLevel::main;
};

struct CommandLine {
  Command command = Command::help;
  std::string help;  ///< What `--help` or `--version` prints.
  std::vector<Path> inputs;
  CompileOptions options;
  ReportFormat format = ReportFormat::text;
  std::vector<Code> allowed;  ///< Warnings that are not reported.
  bool quiet = false;
  bool strict = false;
  bool bake = false;
  bool watch = false;
  CheckRequest check;
  std::optional<Path> program_output;
  std::optional<Path> depfile;
  std::optional<Path> table;  ///< Of `--each`.
  Path joined;                ///< The output of `join`.
  RenderRequest render;       ///< For `convert` and `play` too.
  preview::Options playing;
  live::Settings serving;
  SimulationRequest simulation;
  TraceRequest trace;
  std::optional<DefaultVoices> voices;
  std::vector<std::string> voices_to_install;
  Starter starter = Starter::screenplay;
  std::string list_kind;
  std::optional<Code> explained;  ///< None stands for every code.
};

std::string_view program_version();

Result<CommandLine> parse_command_line(std::span<char* const> arguments);

}  // namespace troupe
