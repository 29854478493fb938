#pragma once

#include <functional>

#include "player/simulation/report.h"
#include "player/simulation/result_files.h"

namespace troupe {

/// Appends to one of a simulation's files.
using ResultWriter = std::function<void(ResultFile, std::string_view)>;

/// What some runs of a study leave, besides the files of the first run.
struct Findings {
  SimulationSummary outline;                             ///< Its measures have names, but no estimates yet.
  std::string first_run;                                 ///< See `first_run_json`.
  std::vector<std::vector<double>> values;               ///< For each run, those of the measures.
  std::vector<std::vector<GroupCurves<double>>> curves;  ///< For each run, at each moment of the history.
};

/// Averages over all runs of a study, and writes the files that tell of them all.
Result<SimulationSummary> conclude(const Findings& findings, const ResultWriter& write);

}  // namespace troupe
