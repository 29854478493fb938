#pragma once

#include <iosfwd>

#include "player/export/piece_label.h"
#include "runtime/base/output_file.h"

/// A piece is its content, then a seal: a line with its label, and a line with a checksum of all before. In a
/// video the seal is padding, which players skip.
namespace troupe {

struct PieceSeal {
  std::string label;
  std::int64_t content_bytes = 0;
  std::int64_t checked_bytes = 0;
  std::uint64_t checksum = 0;
};

/// A file that has been found whole.
struct Piece {
  Path path;
  PieceLabel label;
  std::int64_t content_bytes = 0;
};

/// Sealing reads a piece back, which a folder, a pipe or a device does not allow.
Result<> check_piece_output(const Path& path);

/// Finishes the file and appends its seal. The caller commits it.
Result<> seal_piece(OutputFile& file, const PieceLabel& label);

/// Neither compares the checksum nor reads the label.
Result<PieceSeal> read_piece_seal(std::istream& input);

Result<Piece> open_piece(const Path& path);

/// "cannot join 'PATH': REASON".
Error piece_error(const Path& path, std::string_view reason);

}  // namespace troupe
