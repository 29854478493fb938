#pragma once

#include <map>

#include "runtime/program/script.h"

namespace troupe {

/// How a script joins what its actors are doing.
enum class Joining : std::uint8_t { merge, append, replace };
inline constexpr EnumNames<Joining, 3> joining_names = {{"merge", "append", "replace"}};

/// The cues of a live stage that still bear on a pose. No change to it alters a pose at or before the time of
/// the change, so all the cues that it has ever held, performed as one program, give the frames that were
/// shown.
class Timeline {
 public:
  /// It begins with a program's own cues, and those that its directors add.
  explicit Timeline(Program opening);

  const Program& program() const { return program_; }

  /// The number of the latest script.
  std::uint64_t scripts() const { return scripts_; }

  /// Stops what an actor is doing after `time`, and drops what was to come. What lasts, such as a posture or
  /// a seat, stays.
  void cut(Id<Actor> actor, Time time);

  /// Makes room after `time` for a script of these actors. A script that `takes_turns` is appended to
  /// everyone's speech too.
  Backdrop prepare(std::span<const Id<Actor>> actors, Joining joining, bool takes_turns, Time time);

  /// Takes a backdrop's program, with a script's cues after its own. If it has a `direction`, the directors
  /// act on the new speeches.
  void add(Program program, Time origin);

  /// Forgets all that no pose after `shown` depends on. Returns the cues that have ended since the last time.
  Program fold(Time shown);

  /// The cues that `fold` has not returned.
  Program unfinished() const;

 private:
  void number_new_cues(std::span<const std::size_t> firsts);

  Program program_;
  std::uint64_t scripts_ = 0;
  Time folded_ = Time::min();
  std::map<std::pair<std::string, std::size_t>, int>
      tracks_;  ///< By name, and place among those of that name.
};

/// An empty performance on the same stage, in which everyone starts where and as they are at `time`.
Program stage_at(const Program& program, Time time);

}  // namespace troupe
