#pragma once

#include "runtime/program/cue.h"
#include "runtime/program/gathering.h"
#include "runtime/social/demeanour/network.h"
#include "runtime/social/roles/role_book.h"

namespace troupe {

/// A cue that has yet to be given a time. Its `own` point falls `offset` after a point of another move, or
/// after the start of its step.
struct Move {
  Action action;
  std::string track;
  double priority = 1;
  BodyMask mask = BodyMask().set();
  Point own = Point::start;
  std::optional<Id<Move>> after;  ///< Among the moves of its step.
  Point after_point = Point::start;
  double offset = 0;  ///< Seconds, which may be below zero.
  std::optional<Time> cut_at;
  std::optional<Id<Actor>> actor;  ///< The partner in a script's touch.
  std::string id;                  ///< Of the written cue that it stands for. It is never saved.
};

/// The name of a target that stands for that of its step.
inline constexpr std::string_view step_target = "partner";

/// Just beneath a written cue's.
inline constexpr double role_priority = 0.9;
inline constexpr std::string_view face_track = "roles face";

/// The length of a line that holds nothing but commands.
inline constexpr Time wordless_line = std::chrono::milliseconds(500);

enum class StepKind : std::uint8_t { moves, say, act, tell };
inline constexpr EnumNames<StepKind, 4> step_kind_names = {{"moves", "say", "act", "tell"}};

/// One action line of a behaviour.
struct RoleStep {
  StepKind kind = StepKind::moves;
  std::string written;
  bool is_simultaneous = false;  ///< With the step before.
  std::string target;            ///< A name or a variable, or empty.
  std::vector<Move> moves;
  roles::Words words;  ///< The line, the act's category, the message, or the prop that is given.
  std::optional<Id<Actor>> only_for;  ///< A script is spoken anew for each actor.
};

namespace demeanour {
struct Signal {
  OutputKind kind = OutputKind::gesture;
  std::optional<Id<Gesture>> gesture;
  std::optional<Id<Expression>> face;
};
}  // namespace demeanour

/// An actor who decides for itself.
struct Character {
  Id<Actor> actor;
  std::string voice;
  roles::Personality personality;  ///< It may have no role.
  std::optional<demeanour::Profile> profile;
};

/// The roles and the network that a scene imports, and who has them.
struct Characters {
  roles::RoleBook book;
  std::vector<std::vector<RoleStep>> deeds;  ///< By behaviour.
  std::vector<Phrase> phrases;
  demeanour::Network network;
  Table<demeanour::Signal> signals;
  std::vector<Character> cast;
  Time time_of_day = std::chrono::hours(12);  ///< At the start.
  std::string situation;
  bool is_open_ended = false;  ///< The scene lasts until they come to rest.
};

}  // namespace troupe
