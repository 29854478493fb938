#pragma once

#include "runtime/program/action.h"

namespace troupe {

/// The moments of an action that other actions can be timed by.
enum class Point : std::uint8_t { start, ready, stroke, relax, end };
inline constexpr EnumNames<Point, 5> point_names = {{"start", "ready", "stroke", "relax", "end"}};

/// When each point falls, from the action's start.
using Phases = EnumArray<Point, Time, 5>;

/// The source line that wrote a cue, or the director and the rule that chose it.
struct Reason {
  Path file;
  int line = 0;
  std::string director;
  std::string rule;
};

/// The moment of another cue that a cue's time was tied to.
struct Anchor {
  Id<Actor> actor;
  int track_number = 0;
  Time time{};
  Point own = Point::start;  ///< The point of this cue that waits for it.
};

/// The stopping of a cue that was already playing. Until `time` it is performed as it was planned, and it
/// then fades until its new end.
struct Interruption {
  Time time{};
  Time planned_end{};
};

/// How a cue came to a live stage. It is never saved.
struct Arrival {
  std::uint64_t script = 0;  ///< The stage's own scene is 0.
  std::uint32_t place = 0;

  auto operator<=>(const Arrival&) const = default;
};

/// One timed action of one actor: the only way to move anyone.
struct Cue {
  std::string id;  ///< Empty where the author gave none.
  std::string track;
  int track_number = 0;  ///< Tells apart tracks of the same name.
  Action action;
  double priority = 1;
  BodyMask mask = BodyMask().set();
  Time start{};
  Time end{};  ///< Before the end of its phases where the cue is cut.
  Phases phases{};
  Reason reason;
  std::optional<Anchor> anchor;
  std::optional<Interruption> interruption;
  std::optional<Time> feet_free;  ///< Its steps wait until then, for steps that were under way when it came.
  Arrival arrival;
};

inline Time time_of(const Cue& cue, Point point) { return cue.start + cue.phases[point]; }

/// The earliest that a cue may move the feet.
inline Time sets_off(const Cue& cue) { return std::max(cue.start, cue.feet_free.value_or(cue.start)); }

inline bool is_automatic(const Cue& cue) { return !cue.reason.director.empty(); }

inline bool is_cut(const Cue& cue) { return cue.end < time_of(cue, Point::end); }

}  // namespace troupe
