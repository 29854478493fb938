#pragma once

#include "runtime/program/cue.h"
#include "runtime/program/library.h"

namespace troupe {

/// The six phases between start, ready, strokeStart, stroke, strokeEnd, relax and end.
struct GestureLengths {
  Time preparation{};
  Time waiting{};
  Time to_peak{};
  Time after_peak{};
  Time hold{};
  Time retraction{};

  bool operator==(const GestureLengths&) const = default;
};

GestureLengths lengths_of(const GestureAction& action, const Library& library);

/// The action with its phases at those lengths. Unless only the hold differs, a retimed copy of the gesture
/// is added to the library.
GestureAction fit_gesture(GestureAction action, const GestureLengths& lengths, Library& library);

}  // namespace troupe
