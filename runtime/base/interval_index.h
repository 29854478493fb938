#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

#include "runtime/base/time.h"

namespace troupe {

/// From `start` up to, but not including, `end`.
struct Interval {
  Time start{};
  Time end{};
};

/// Finds the intervals that hold a moment, in logarithmic time for each.
class IntervalIndex {
 public:
  IntervalIndex() = default;

  explicit IntervalIndex(const std::vector<Interval>& intervals) {
    for (const Interval& interval : intervals) nodes_.push_back({interval, {}, nodes_.size()});
    std::ranges::stable_sort(nodes_, {}, [](const Node& node) { return node.interval.start; });
    note_latest_end(0, nodes_.size());
  }

  /// Calls `visit` with the place in the original list of each interval that holds `time`, earliest first.
  template <class Visit>
  void for_each_at(Time time, Visit visit) const {
    search(0, nodes_.size(), time, visit);
  }

 private:
  // The sorted list is read as a tree: the middle of each range is the root of that range.
  struct Node {
    Interval interval;
    Time latest_end;
    std::size_t place;
  };

  Time note_latest_end(std::size_t first, std::size_t last) {
    if (first == last) return Time::min();
    const std::size_t middle = std::midpoint(first, last);
    return nodes_[middle].latest_end = std::max({nodes_[middle].interval.end, note_latest_end(first, middle),
                                                 note_latest_end(middle + 1, last)});
  }

  template <class Visit>
  void search(std::size_t first, std::size_t last, Time time, Visit& visit) const {
    if (first == last) return;
    const std::size_t middle = std::midpoint(first, last);
    const Node& node = nodes_[middle];
    if (node.latest_end <= time) return;
    search(first, middle, time, visit);
    if (node.interval.start > time) return;
    if (time < node.interval.end) visit(node.place);
    search(middle + 1, last, time, visit);
  }

  std::vector<Node> nodes_;
};

}  // namespace troupe
