#pragma once

#include "player/preview/playable.h"
#include "player/simulation/group_snapshot.h"

namespace troupe::preview {

struct ShowState {
  std::shared_ptr<const Playable> playable;  ///< The last good one; none before there has been one.
  std::shared_ptr<const std::vector<Diagnostic>> diagnostics;  ///< Of the latest version of the source.
  std::optional<std::string> failure;                          ///< Any other error that stops the show.
  std::optional<Error> refusal;  ///< The file can never be played as the command line asks.
  std::optional<Time> awaited;   ///< The time of the earliest trial that the playable does not have yet.
  std::size_t trials = 0;
  std::optional<Time> live_time;  ///< Only a server has one.
  bool can_join = false;
};

/// A file or a server, as the window sees it. No call waits for a compilation or a network.
class Show {
 public:
  virtual ~Show() = default;

  virtual std::string title() const = 0;
  virtual ShowState state() = 0;

  /// What there is to tell the user since the last call.
  virtual std::vector<std::string> take_notices() = 0;

  /// Carries out a trial. For a file, it also drops the trials that are later in the performance.
  virtual void attempt(Trial trial) = 0;

  /// Forgets all trials.
  virtual void start_over() {}

  /// Tells where the playhead is. With `goes_on`, a gathering is kept from coming to the end of its scene.
  virtual void follow_playhead(Time /*now*/, bool /*goes_on*/) {}
  /// Whether the group is that of the gathering on the stage, and so keeps the playhead's time.
  virtual bool is_group_on_stage() { return false; }

  /// Goes to another scene of a film, and forgets all trials.
  virtual void turn_to(std::size_t /*scene*/) {}

  /// The group, after this much more real time. Null where there is none.
  virtual std::shared_ptr<const GroupSnapshot> group_after(Time elapsed) = 0;
  virtual void obey(const GroupCommand& command) = 0;
  virtual void save_group(const Path& path) = 0;
};

}  // namespace troupe::preview
