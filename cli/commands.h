#pragma once

#include "cli/command_line.h"
#include "player/export/render.h"

namespace troupe {

class Compiler;
struct Piece;
struct SimulationSummary;

/// Whether the input was good. Where it was not, the diagnostics have been printed.
enum class Verdict : std::uint8_t { passed, failed };

using PieceJoiner = Result<> (*)(std::span<const Piece>, OutputFile&);
using WindowOpener = Result<> (*)(const preview::ShowMaker&, const Compiler&, const preview::Options&);

Result<Verdict> check_command(const CommandLine& line);
Result<Verdict> compile_command(const CommandLine& line);
Result<Verdict> render_command(const CommandLine& line, PictureWriter write_pictures);
Result<Verdict> render_each_command(const CommandLine& line, PictureWriter write_pictures);
Result<Verdict> watch_command(const CommandLine& line, PictureWriter write_pictures);
Result<Verdict> join_command(const CommandLine& line, PieceJoiner join_video);
Result<Verdict> play_command(const CommandLine& line, WindowOpener open_window);
Result<Verdict> convert_command(const CommandLine& line);
Result<Verdict> simulate_command(const CommandLine& line);
Result<Verdict> trace_command(const CommandLine& line);
Result<Verdict> list_command(const CommandLine& line);
Result<Verdict> voices_command(const CommandLine& line);
Result<Verdict> new_command(const CommandLine& line);
Result<Verdict> doctor_command(const CommandLine& line);
Result<Verdict> explain_command(const CommandLine& line);
Result<Verdict> lsp_command(const CommandLine& line);
Result<Verdict> serve_command(const CommandLine& line);
Result<Verdict> mcp_command(const CommandLine& line, PictureWriter write_pictures);

/// Whether `join` is asked for a video, and not for the files of a simulation.
bool joins_video(const CommandLine& line);

/// As `--format` and `--quiet` ask.
Result<Verdict> print_summary(const CommandLine& line, const SimulationSummary& summary);

/// Runs a command line and returns the exit status. With no `write_pictures`, a command that draws or joins
/// video is handed to `troupe-player`, which takes this process's place.
int run(std::span<char* const> arguments, PictureWriter write_pictures, PieceJoiner join_video,
        WindowOpener open_window);

}  // namespace troupe
