#pragma once

#include "player/export/piece_file.h"

namespace troupe {

/// Opens the pieces of one whole, given in any order, and puts them in theirs. Refuses one that is damaged,
/// doubled, missing, unlike the others, or not made by this `version`.
Result<std::vector<Piece>> gather_pieces(const std::vector<Path>& paths, std::string_view version);

}  // namespace troupe
