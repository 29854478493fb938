#pragma once

#include "runtime/motion/travel.h"
#include "runtime/program/script.h"

namespace troupe {

/// The times of a script's cues and the ground tracks that follow from them, kept in step while the scheduler
/// changes cues.
class CastPlan {
 public:
  /// `order` has every cue after the one that it waits for.
  CastPlan(Script& script, const std::vector<CueId>& order);

  /// Works out starts and lengths in turn until neither changes. Returns a cue that still did, if any.
  std::optional<CueId> settle();

  /// A cue to be changed, after which its actor's travel is planned afresh.
  Cue& edit(CueId id);

  /// A cue is open while its way is still to be found: it keeps its phases, and moves nobody.
  void open(CueId id);
  void close(CueId id);
  const std::vector<CueId>& open_cues() const { return open_; }

  const Script& script() const { return script_; }
  const Program& program() const { return script_.program; }
  const Cue& cue(CueId id) const { return cue_of(script_.program, id); }
  const std::vector<Presence>& cast() const { return cast_; }
  const Travel& travel(CueId id) const { return travels_[id.actor][id.cue]; }
  std::vector<std::vector<Travel>> take_travels() { return std::move(travels_); }

 private:
  void solve_starts();
  std::optional<CueId> plan_actor(std::uint32_t actor);

  Script& script_;
  const std::vector<CueId>& order_;
  std::vector<Presence> cast_;
  std::vector<std::vector<Travel>> travels_;
  std::vector<bool> stale_;  ///< By actor: its cues have changed since its travel was planned.
  std::vector<CueId> open_;  ///< Sorted.
};

}  // namespace troupe
