#pragma once

#include "player/simulation/history.h"
#include "player/simulation/summary.h"
#include "player/simulation/tally.h"

namespace troupe {

/// Cohesion, familiarity, trust and performance, in that order.
template <class T>
using GroupCurves = std::array<T, 4>;

struct ReportContent {
  const SimulationSummary& summary;
  const social::GroupState& state;  ///< This and the next two are of the first run.
  const Tally& tally;
  const History& history;
  std::vector<GroupCurves<Estimate>> curves;  ///< Over all runs, at each moment of the history.
};

/// One page that needs no other file and no network.
std::string report_html(const ReportContent& content);

}  // namespace troupe
