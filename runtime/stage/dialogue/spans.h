#pragma once

#include <map>

#include "runtime/base/interval_index.h"

namespace troupe::dialogue {

/// A set of moments.
class Spans {
 public:
  void add(Interval span) {
    if (span.start >= span.end) return;
    auto next = starts_.lower_bound(span.start);
    for (; next != starts_.end() && next->second <= span.end; next = starts_.erase(next))
      span = {std::min(span.start, next->second), std::max(span.end, next->first)};
    starts_[span.end] = span.start;
  }

  bool overlaps(const Interval& span) const {
    const auto next = starts_.upper_bound(span.start);
    return next != starts_.end() && next->second < span.end;
  }

  /// The parts of `span` that are not in the set, and last at least `shortest`.
  std::vector<Interval> gaps_in(Interval span, Time shortest) const {
    std::vector<Interval> gaps;
    for (auto next = starts_.upper_bound(span.start); span.start < span.end; ++next) {
      const Time end = next != starts_.end() ? std::min(next->second, span.end) : span.end;
      if (end - span.start >= shortest) gaps.push_back({span.start, end});
      if (next == starts_.end()) break;
      span.start = next->first;
    }
    return gaps;
  }

 private:
  std::map<Time, Time> starts_;  ///< By the span's end. Spans do not touch.
};

}  // namespace troupe::dialogue
