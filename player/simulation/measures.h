#pragma once

#include "player/simulation/tally.h"

namespace troupe {

struct RunMeasure {
  std::string name;  ///< Its column in runs.csv.
  double value = 0;
};

/// Of a finished run. Runs of one group give the same names in the same order.
std::vector<RunMeasure> measures_of(const social::GroupEngine& engine, const Tally& tally);

}  // namespace troupe
