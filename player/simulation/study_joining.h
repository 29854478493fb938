#pragma once

#include "player/export/piece_file.h"
#include "player/simulation/summary.h"

namespace troupe {

/// Writes the folder that `simulate` would have, from all the pieces of a study in order.
Result<SimulationSummary> join_study(std::span<const Piece> pieces, const Path& folder);

}  // namespace troupe
