#pragma once

#include "runtime/camera/needs.h"

namespace troupe {

/// One picture of the automatic coverage.
struct FramedSpan {
  Interval span;
  Framing framing;
  bool needs_hands = false;
};

/// Divides `span` into the pictures that meet the needs best, less the cost of the cuts. None is shorter than
/// `editing.shortest`, unless the span is.
std::vector<FramedSpan> best_cut(std::span<const Need* const> needs, const Interval& span,
                                 const Attendance& attendance);

}  // namespace troupe
