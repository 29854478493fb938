#pragma once

#include "player/export/shard.h"
#include "runtime/base/file_system.h"
#include "runtime/social/groups/model.h"

namespace troupe {

inline constexpr std::size_t most_simulation_runs = 10'000;

struct SimulationRequest {
  Path output;  ///< A folder, or the file of a piece.
  Time duration{};
  social::Mode mode = social::Mode::evolution;
  std::size_t runs = 1;                  ///< With the program's seed and those after it.
  std::optional<std::string> group;      ///< Its number or its name; needed where there are several.
  std::vector<social::Theory> theories;  ///< Besides those of the model.
  Time interval = std::chrono::minutes(1);
  std::optional<PieceOrder> piece;
  unsigned jobs = 0;
  bool show_progress = false;
};

}  // namespace troupe
