#include "runtime/program/shots.h"

#include <set>

namespace troupe {

std::vector<ShotRun> runs_of(const Shots& shots, Time duration) {
  std::vector<Interval> spans;
  std::set<Time> changes = {Time()};
  for (const Shot& shot : shots.list) {
    spans.push_back({shot.start, shot.end.value_or(Time::max())});
    changes.insert({spans.back().start, spans.back().end});
  }
  const IntervalIndex index(spans);
  const auto claim = [&](std::size_t i) { return std::tuple(spans[i].start, -spans[i].end, i); };
  std::vector<ShotRun> runs;
  for (const Time time : changes) {
    if (time >= duration && !runs.empty()) break;
    std::optional<std::size_t> seen;
    index.for_each_at(time, [&](std::size_t i) {
      if (!seen || claim(i) > claim(*seen)) seen = i;
    });
    if (!runs.empty() && runs.back().shot == seen) continue;
    if (!runs.empty()) runs.back().span.end = time;
    runs.push_back({{time, duration}, seen});
  }
  return runs;
}

}  // namespace troupe
