#include <fmt/core.h>

#include "cli/workspace.h"
#include "player/export/output_formats.h"
#include "player/export/outputs.h"
#include "player/export/piece_set.h"
#include "player/simulation/study_joining.h"

namespace troupe {

bool joins_video(const CommandLine& line) {
  const OutputFormat* format = format_of(line.joined);
  return format != nullptr && format->content == Content::video;
}

Result<Verdict> join_command(const CommandLine& line, PieceJoiner join_video) {
  if (line.joined.empty() || line.joined == "-") return usage_error("-o must name a video or a folder");
  const Result<std::vector<Piece>> pieces = gather_pieces(line.inputs, program_version());
  if (!pieces) return pieces.error();
  const PieceKind kind = pieces->front().label.kind;
  if (kind == PieceKind::runs) {
    if (joins_video(line))
      return usage_error("these pieces hold the runs of a simulation, so -o must name a folder, not a video");
    const Result<SimulationSummary> summary = join_study(*pieces, line.joined);
    return summary ? print_summary(line, *summary) : summary.error();
  }
  const std::string extension = fmt::format(".{}", piece_kind_names[kind]);
  if (extension_of(line.joined) != extension) {
    return usage_error(fmt::format(
        "these pieces are {0} files, and join does not encode again, so -o must end in {0}", extension));
  }
  const Result<> joined =
      write_all({{line.joined, [&](OutputFile& file) { return join_video(*pieces, file); }}}, line.inputs);
  return joined ? Result<Verdict>(Verdict::passed) : joined.error();
}

}  // namespace troupe
