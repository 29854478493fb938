#pragma once

#include "player/simulation/history.h"
#include "player/simulation/summary.h"
#include "player/simulation/tally.h"

namespace troupe {

/// Cohesion, familiarity, trust and performance, in that order.
template <class T>
using GroupCurves = std::array<T, 4>;

/// All that a report shows of the first run, as JSON.
std::string first_run_json(const social::GroupState& state, const Tally& tally, const History& history);

/// One page that needs no other file and no network. `curves` are over all runs, at each moment of the
/// history. `first_run` may come from a piece, and is refused if it does not fit them.
Result<std::string> report_html(const SimulationSummary& summary, std::string_view first_run,
                                std::span<const GroupCurves<Estimate>> curves);

}  // namespace troupe
