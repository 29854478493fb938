#include "player/simulation/study_joining.h"

#include <fstream>

#include "player/simulation/study_piece.h"
#include "runtime/base/map_to_vector.h"

namespace troupe {

Result<SimulationSummary> join_study(std::span<const Piece> pieces, const Path& folder) {
  Result<ResultFiles> files = ResultFiles::create(folder, map_to_vector(pieces, &Piece::path));
  if (!files) return files.error();
  const ResultWriter write = [&](ResultFile file, std::string_view text) { (*files)[file].write(text); };
  Findings findings;
  for (const Piece& piece : pieces) {
    std::ifstream input(piece.path, std::ios::binary);
    if (const Result<> read = read_study_piece(input, piece.content_bytes, piece.label, findings, write);
        !read)
      return piece_error(piece.path, read.error().message);
  }
  Result<SimulationSummary> summary = conclude(findings, write);
  if (!summary) return piece_error(pieces.front().path, summary.error().message);
  if (const Result<> committed = files->commit(); !committed) return committed.error();
  return summary;
}

}  // namespace troupe
