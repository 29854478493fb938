#pragma once

#include "runtime/program/program.h"

namespace troupe {

/// Writes the cues of one of a director's tracks.
struct CueWriter {
  /// A cue whose point `own` falls at `time`, timed as the scheduler times a written one. `travel` is how
  /// long its steps take.
  Cue cue(Action action, Point own, Time time, std::string rule, Time travel = {}) const;

  const Library& library;
  std::string_view director;
  std::string_view track;  ///< The cues' track is named "auto " and then this.
  int track_number = 0;
  double priority = 0;
};

}  // namespace troupe
