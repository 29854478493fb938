#pragma once

#include "runtime/base/interval_index.h"
#include "runtime/program/program.h"

namespace troupe {

/// A time for which one cue takes joints or the ground from another of the same actor.
struct Override {
  const Cue* loser = nullptr;
  const Cue* winner = nullptr;
  Interval span;
};

struct NamedSpan {
  Interval span;
  std::string name;
};

/// What a drawing shows that the cues do not say by themselves.
struct ScheduleNotes {
  std::vector<Override> overrides;
  std::vector<NamedSpan> shots;
};

/// An SVG of each actor's tracks against time.
std::string schedule_drawing(const Program& program, const ScheduleNotes& notes);

}  // namespace troupe
