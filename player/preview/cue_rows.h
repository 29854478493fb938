#pragma once

#include "runtime/program/program.h"

namespace troupe::preview {

/// Cues of one actor that do not overlap.
struct CueRow {
  Id<Actor> actor;
  bool is_automatic = false;
  std::vector<std::uint32_t> cues;  ///< Places among the actor's, by their start.
};

/// For each actor in turn: its speech, its other deeds, and then the body language that directors chose. Each
/// actor has at least one row.
std::vector<CueRow> rows_of(const Program& program);

}  // namespace troupe::preview
