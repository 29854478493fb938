#pragma once

#include <map>
#include <set>

#include "runtime/program/script.h"

namespace troupe {

struct Redirection;

/// How a script joins what its actors are doing.
enum class Joining : std::uint8_t { merge, append, replace };
inline constexpr EnumNames<Joining, 3> joining_names = {{"merge", "append", "replace"}};

/// How a script comes to the stage.
struct Entrance {
  std::vector<Id<Actor>> actors;
  Joining joining = Joining::append;
  bool takes_turns = false;  ///< It is appended to everyone's speech too.
  Time time{};               ///< It changes nothing up to this.
};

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

  /// Stops what some actors are doing after `time`, and drops what was to come. What lasts, such as a posture
  /// or a seat, stays. With `scripts`, only the cues of those are stopped.
  void stop(std::span<const Id<Actor>> actors, const std::optional<std::set<std::uint64_t>>& scripts,
            Time time);

  /// Makes room for a script.
  Backdrop prepare(const Entrance& entrance);

  /// Takes that backdrop's program, with the script's cues after its own. If it has a `direction`, the
  /// directors act on the new speeches.
  void add(Program program, const Entrance& entrance, Time origin);

  /// Has some actors go on by the new cues of their gathering.
  void redirect(const Redirection& redirection, std::span<const Id<Actor>> actors);

  /// Forgets all that no pose after `shown` depends on. Returns the cues that have ended since the last time.
  Program fold(Time shown);

  /// The cues that `fold` has not returned.
  Program unfinished() const;

 private:
  void number_new_cues(std::span<const std::size_t> firsts);
  Time turn_of(const Entrance& entrance, const std::set<std::uint64_t>& passed_over) const;
  void recover_from_cut(std::uint64_t spared, Time time);

  /// A script that was appended, and has yet to begin.
  struct Waiting {
    Entrance entrance;
    Time origin;
  };

  Program program_;
  std::map<std::uint64_t, Waiting> waiting_;
  std::vector<Id<Actor>> diverted_;  ///< By the latest cut.
  std::uint64_t scripts_ = 0;
  Time folded_ = Time::min();
  std::map<std::pair<std::string, std::size_t>, int>
      tracks_;  ///< By name, and place among those of that name.
};

/// An empty performance on the same stage, in which everyone starts where and as they are at `time`.
Program stage_at(const Program& program, Time time);

}  // namespace troupe
