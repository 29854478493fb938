#pragma once

#include "player/serve/stage.h"
#include "runtime/stage/gatherings/director.h"

namespace troupe::live {

/// The gathering of a stage's opening scene. Directing is deterministic and causal, so an act joins it by
/// directing it again with one more event. Any thread may call anything.
class HostedGathering {
 public:
  /// `opening` has a gathering in its direction.
  HostedGathering(Program opening, Stage& stage);

  /// From now on, each frame's events include the gathering's acts.
  Result<> watch();

  /// Gives the time at which `by` will speak, which is after any walk and greeting.
  Result<Time> act(Id<Actor> by, std::optional<Id<Actor>> to, social::Category category,
                   std::optional<double> success);

 private:
  Result<> ensure_plan();
  void announce() const;
  Result<Id<social::Member>> member_played_by(Id<Actor> actor) const;
  Program with_event(const social::Event& event) const;

  /// Tries to add the act at `at`. Nothing where the stage has already come too near to that time.
  std::optional<Result<Time>> try_at(Time at, social::Event event, std::span<const Id<Actor>> parties);

  Stage& stage_;
  std::shared_ptr<const Gathering> gathering_;
  Time end_;
  std::mutex mutex_;  ///< Guards the rest.
  Program opening_;   ///< With the acts that have joined.
  std::optional<gatherings::GatheringPlan>
      gathering_plan_;  ///< As it is now planned. It is made when first needed.
  Time last_joined_{};
};

}  // namespace troupe::live
