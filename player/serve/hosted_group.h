#pragma once

#include "player/serve/stage.h"
#include "player/simulation/live_group.h"

namespace troupe::live {

/// The group that runs on a stage's clock: one with no bodies, or that of its first gathering. Any thread may
/// call anything.
class HostedGroup {
 public:
  /// `opening` tells which members the actors stand for. A group that `is_gathered` is run by its director.
  HostedGroup(std::unique_ptr<LiveGroup> group, bool is_gathered, const Program& opening, Stage& stage);

  /// Runs up to the frame that the stage will show next.
  void keep_up();

  /// From now on, frames' events include snapshots of the group.
  void watch();

  /// Applies commands in order, with no step of the group between them, up to the first that is refused.
  Result<> obey(std::span<const GroupCommand> commands);

  /// By its name or its number, or by the id of its actor.
  Result<Id<social::Member>> member_called(const std::string& called) const;

  void note_played(const std::string& actor, Id<social::Member> member);
  GroupSnapshot snapshot() const;
  Result<std::string> saved() const;

 private:
  void announce(bool with_snapshot);

  Stage& stage_;
  bool is_gathered_;
  // The stage's `directing` guards the rest.
  std::map<std::string, Id<social::Member>> by_actor_;
  std::unique_ptr<LiveGroup> group_;
  std::vector<NamedAct> ended_;
  Time reached_{};  ///< On the stage's clock, as is the next.
  Time next_snapshot_{};
  bool is_watched_ = false;
};

}  // namespace troupe::live
