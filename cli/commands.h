#pragma once

#include "cli/command_line.h"
#include "player/export/render.h"

namespace troupe {

class Compiler;

/// Whether the input was good. Where it was not, the diagnostics have been printed.
enum class Verdict : std::uint8_t { passed, failed };

using WindowOpener = Result<> (*)(const preview::ShowMaker&, const Compiler&, const preview::Options&);

Result<Verdict> check_command(const CommandLine& line);
Result<Verdict> compile_command(const CommandLine& line);
Result<Verdict> render_command(const CommandLine& line, PictureWriter write_pictures);
Result<Verdict> render_each_command(const CommandLine& line, PictureWriter write_pictures);
Result<Verdict> watch_command(const CommandLine& line, PictureWriter write_pictures);
Result<Verdict> play_command(const CommandLine& line, WindowOpener open_window);
Result<Verdict> convert_command(const CommandLine& line);
Result<Verdict> simulate_command(const CommandLine& line);
Result<Verdict> trace_command(const CommandLine& line);
Result<Verdict> list_command(const CommandLine& line);
Result<Verdict> explain_command(const CommandLine& line);
Result<Verdict> lsp_command(const CommandLine& line);
Result<Verdict> serve_command(const CommandLine& line);
Result<Verdict> mcp_command(const CommandLine& line, PictureWriter write_pictures);

/// Runs a command line and returns the exit status. With no `write_pictures`, a command that draws is
/// handed to `troupe-player`, which takes this process's place.
int run(std::span<char* const> arguments, PictureWriter write_pictures, WindowOpener open_window);

}  // namespace troupe
