#pragma once

#include <functional>
#include <map>
#include <set>

#include "runtime/program/script.h"

namespace troupe {

/// How a script joins what its actors are doing.
enum class Joining : std::uint8_t { merge, append, replace };
inline constexpr EnumNames<Joining, 3> joining_names = {{"merge", "append", "replace"}};

/// Makes a script's line the next clause of a speech that earlier scripts began.
struct Sequel {
  std::uint64_t first = 0;          ///< The script that began the speech.
  Time pause{};                     ///< After the clause before it.
  std::set<std::uint64_t> passage;  ///< The scripts that are acted with it as one line.
  bool takes_turns = true;          ///< It waits for any line of another actor that has come between.
};

/// For whom, how and when a new script joins the timeline.
struct Entrance {
  std::vector<Id<Actor>> actors;
  Joining joining = Joining::append;
  bool takes_turns = false;  ///< When appended, it also waits for everyone's speech to end.
  Time time{};               ///< No pose up to this time changes.
  std::optional<Sequel> sequel;
};

/// Cues whose times a director has settled, and those that are to make way for them.
struct Amendment {
  /// Those that start from `from` on are dropped, and those under way fade from then. None may be travel.
  struct Withdrawal {
    Id<Actor> actor;
    Time from{};
    std::function<bool(const Cue&)> is_chosen;
  };

  std::vector<Withdrawal> withdrawals;
  std::vector<std::pair<Id<Actor>, Cue>> cues;
};

/// The cues of a live stage that still bear on a pose. No change to it alters a pose at or before the time of
/// the change, so all the cues that it has ever held, performed as one program, give the frames that were
/// shown.
class Timeline {
 public:
  /// It begins with the cues of a program that needs no more directing.
  explicit Timeline(Program opening);

  const Program& program() const { return program_; }

  /// The number of the latest script.
  std::uint64_t scripts() const { return scripts_; }

  /// Stops what some actors are doing after `time`, and drops what was to come. What lasts, such as a posture
  /// or a seat, stays. If `scripts` is given, only the cues of those scripts are stopped.
  void stop(std::span<const Id<Actor>> actors, const std::optional<std::set<std::uint64_t>>& scripts,
            Time time);

  /// Cuts the cues that a new script replaces, and returns what the script is to be scheduled against.
  Backdrop prepare(const Entrance& entrance);

  /// Adds a script. `program` is the one from `prepare`, with the script's cues appended. If it has a
  /// `direction`, the directors of dialogue act on the new speeches.
  void add(Program program, const Entrance& entrance, Time origin);

  /// Adds cues that refer to `library` as one script. If the first would start by `time`, all are put off.
  /// With a `direction`, the directors of dialogue act on the new speeches.
  void amend(const Amendment& amendment, const Library& library, const Direction* direction, Time time);

  /// Forgets all that no pose after `shown` depends on. Returns the cues that have ended since the last time.
  Program fold(Time shown);

  /// The cues that `fold` has not returned.
  Program unfinished() const;

 private:
  void make_way(std::span<std::size_t> firsts, const std::optional<Sequel>& sequel, Time time);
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
  std::vector<Id<Actor>> diverted_;  ///< The actors whose travel the latest cut stopped.
  std::uint64_t scripts_ = 0;
  Time folded_ = Time::min();
  std::map<std::pair<std::string, std::size_t>, int>
      tracks_;  ///< By name, and place among those of that name.
};

/// A performance on the same stage, in which everyone starts where and as they are at `time`. Its only cues
/// are their moods until then.
Program stage_at(const Program& program, Time time);

}  // namespace troupe
