#pragma once

#include "runtime/base/interval_index.h"
#include "runtime/program/program.h"

namespace troupe {

/// Whether a target is the camera, before or after it has been given the point of a lens.
bool is_lens(const Target& target);

/// When one actor is told to address the viewer: by a line to the camera, or by a look, a point or a turn.
class Addressing {
 public:
  explicit Addressing(const Actor& actor);

  /// For how long of the span.
  Time within(const Interval& span) const;

  /// Whether one of the actor's cues is a look, a point or a turn at the camera, written or not.
  bool seeks_lens(const Cue& cue) const;

 private:
  std::vector<Interval> spans_;  ///< In order, and apart.
};

}  // namespace troupe
