#pragma once

#include <functional>

#include "compiler/timing/time_expression.h"
#include "runtime/program/program.h"

namespace troupe {

/// A section of a script with a clock and a length of its own, such as `<FA>` or `<BA>`.
struct ScriptPart {
  Time start{};
  std::optional<Time> duration;
  Span duration_span;
};

/// A cue with its timing as the author wrote it.
struct DraftCue {
  Cue cue;
  Span span;
  Span id_span;
  Span start_span;
  Span mask_span;  ///< Has no file where the author wrote no mask.
  TimeExpression start;
  PointName own_point;
  std::optional<std::size_t> previous;  ///< The cue that `autosynch` and `autoafter` refer to.
  std::vector<std::size_t> also_after;  ///< Cues that ran beside that one, whose ends `autoafter` awaits too.
  std::size_t part = 0;
  std::uint32_t actor = 0;
  bool may_be_late = false;
  bool is_implied = false;  ///< Another cue needs it, so it is no mistake if there is nothing for it to do.
  bool broken = false;      ///< It has errors, and stands only so that what refers to it raises no more.
  bool is_kept = false;     ///< It is on a live stage already, and was checked when it came.
};

/// A time that belongs to no cue, such as a shot's. `settle` is told it once all cues have theirs.
struct DraftMoment {
  TimeExpression when;
  Span span;
  std::function<void(Time)> settle;
};

/// What a front end gives the optimiser.
struct Draft {
  Program program;                        ///< Its actors have no cues yet, but those that a live stage keeps.
  const SourceFile* kept_cues = nullptr;  ///< Describes those, a line for each, for messages to quote.
  Time origin{};                          ///< Where its time zero falls.
  std::vector<ScriptPart> parts;
  std::vector<DraftCue> cues;
  std::vector<DraftMoment> moments;
  std::optional<Time> duration;  ///< A scene's, which pads or cuts all its parts.
  Span duration_span;
  bool lacks_a_file = false;  ///< One that could not be read may hold the cues that times refer to.
  std::vector<std::function<void(const Program&)>> reviews;  ///< Checks that need every time settled.
};

}  // namespace troupe
