#pragma once

#include "runtime/program/program.h"

namespace troupe {

/// Names a cue of a program by its places in `Program::actors` and `Actor::cues`.
struct CueId {
  std::uint32_t actor = 0;
  std::uint32_t cue = 0;

  auto operator<=>(const CueId&) const = default;
};

/// When a cue happens: its `own` point falls `offset` after a point of another cue, or after time zero.
struct Constraint {
  Point own = Point::start;
  std::optional<CueId> after;
  Point after_point = Point::start;
  Time offset{};
  bool may_be_late = false;   ///< Where it would start before the origin, it starts there.
  Time cut_at = Time::max();  ///< The end of the part of the script that it belongs to.
  bool is_kept = false;  ///< It is on a live stage already: its start, its way and its aim stay as they are.
  std::vector<CueId> also_after;  ///< Cues whose ends it waits for too, by the same offset.
};

/// What every language lowers to: a program whose cues have no times yet, and a constraint for each.
struct Script {
  Program program;  ///< Its duration is the least that the performance lasts.
  std::vector<std::vector<Constraint>> constraints;  ///< By actor and cue.
  Time origin{};                                     ///< No cue that is not kept may start before it.
};

/// What a script is added to on a live stage.
struct Backdrop {
  Program program;
  Time origin{};                ///< The script's time zero.
  std::vector<Time> feet_free;  ///< By actor: before this, its ground track cannot change.
};

inline const Cue& cue_of(const Program& program, CueId id) { return program.actors[id.actor].cues[id.cue]; }

}  // namespace troupe
