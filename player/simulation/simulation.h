#pragma once

#include "compiler/xml/schemas.h"
#include "player/simulation/summary.h"
#include "runtime/program/program.h"

namespace troupe {

Result<> check_request(const SimulationRequest& request);

/// Runs one of the program's groups and writes the request's folder, in which no file is replaced until all
/// are written. None of them may be one of `inputs`.
Result<SimulationSummary> simulate(const Program& program, const SimulationRequest& request,
                                   const std::vector<Path>& inputs, const Schemas& schemas);

/// Does only the runs of the request's piece, and writes them as one file.
Result<> simulate_piece(const Program& program, const SimulationRequest& request,
                        const std::vector<Path>& inputs, const Schemas& schemas);

}  // namespace troupe
