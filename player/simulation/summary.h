#pragma once

#include "player/simulation/estimate.h"
#include "player/simulation/request.h"

namespace troupe {

struct SimulationSummary {
  std::string title;
  std::size_t members = 0;
  social::Mode mode = social::Mode::evolution;
  Time duration{};
  std::uint64_t seed = 0;
  std::size_t runs = 1;
  bool has_given_rates = false;  ///< Otherwise the scaling is the model's own affair, and is not pointed out.
  std::vector<std::pair<std::string, Estimate>> measures;
  std::vector<std::pair<std::string, double>>
      scaled;  ///< Whose rates the limit on the load cut, and by how much at most.
};

std::string summary_text(const SimulationSummary& summary);
std::string summary_json(const SimulationSummary& summary);

}  // namespace troupe
