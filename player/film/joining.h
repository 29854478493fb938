#pragma once

#include <span>

#include "player/export/piece_file.h"

namespace troupe {

/// Writes one video from all its pieces in order, and encodes nothing.
Result<> join_video(std::span<const Piece> pieces, OutputFile& file);

}  // namespace troupe
