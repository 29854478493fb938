#include "player/simulation/findings.h"

#include <algorithm>

#include "player/simulation/tables.h"

namespace troupe {

Result<SimulationSummary> conclude(const Findings& findings, const ResultWriter& write) {
  std::vector<double> column(findings.values.size());
  const Estimator estimator(column.size());
  const auto over_runs = [&](auto value_of) {
    for (std::size_t run = 0; run < column.size(); ++run) column[run] = value_of(run);
    return estimator(column);
  };
  SimulationSummary summary = findings.outline;
  for (std::size_t i = 0; i < summary.measures.size(); ++i) {
    Estimate& estimate = summary.measures[i].second;
    estimate = over_runs([&](std::size_t run) { return findings.values[run][i]; });
    // All but the number of acts run from 0 to 1.
    estimate.low = std::max(estimate.low, 0.0);
    if (i > 0) estimate.high = std::min(estimate.high, 1.0);
  }
  std::vector<GroupCurves<Estimate>> curves(findings.curves.front().size());
  for (std::size_t moment = 0; moment < curves.size(); ++moment) {
    for (std::size_t i = 0; i < curves[moment].size(); ++i)
      curves[moment][i] = over_runs([&](std::size_t run) { return findings.curves[run][moment][i]; });
  }
  const Result<std::string> report = report_html(summary, findings.first_run, curves);
  if (!report) return report.error();
  write(ResultFile::report, *report);
  write(ResultFile::runs, runs_table(summary, findings.values));
  write(ResultFile::summary, summary_table(summary));
  return summary;
}

}  // namespace troupe
