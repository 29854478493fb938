#pragma once

#include "player/preview/retake.h"
#include "player/simulation/live_group.h"
#include "runtime/stage/society_director.h"

namespace troupe::preview {

/// Applies the trials that concern a scene's first gathering as it is played, and keeps its group's story.
class GatheringTrials {
 public:
  /// It adds to the result's program an actor for each newcomer whom the trials will bring in.
  GatheringTrials(std::span<const Trial> trials, const Compiler& compiler, Retake& result);

  social::GroupEngine& engine() { return engine_; }

  /// Trials come in order. An error is a refusal.
  Result<> apply(const Trial& trial, SocietyDirector& director);
  /// Notes how the group stands, and saves it if that is due.
  void follow(Time now, std::optional<Time> saved_at);

 private:
  Result<> join(bool is_in, SocietyDirector& director);
  Result<> obey(const GroupCommand& command, SocietyDirector& director);
  Result<> bring_in(const group_command::AddMember& newcomer, SocietyDirector& director);
  void note_group(Time time);

  Retake& result_;
  const Gathering& gathering_;
  LiveGroup group_;
  social::GroupEngine& engine_;
  std::deque<Id<Actor>> newcomers_;  ///< In the order in which they are to come.
  std::optional<Id<Actor>> user_;
  bool is_guest_ = false;  ///< The user is a stranger, and not a member of the SIML.
};

}  // namespace troupe::preview
