#pragma once

#include <set>

#include "runtime/motion/holding.h"
#include "runtime/motion/travel_planner.h"
#include "runtime/program/script.h"

namespace troupe {

/// The times of a script's cues and the ground tracks that follow from them, kept in step while the scheduler
/// changes cues. While ways are being found, it plans only as far ahead as can bear on the next one, so that
/// a change costs the same however long the script is.
class CastPlan {
 public:
  /// `order` has every cue after the one that it waits for.
  CastPlan(Script& script, const std::vector<CueId>& order);

  /// Works out starts and lengths in turn until neither changes. Returns a cue that still did, if any.
  std::optional<CueId> settle();

  /// A cue to be changed, after which its actor's travel is planned afresh from there.
  Cue& edit(CueId id);

  /// A cue is open while its way is still to be found: it keeps its phases, and moves nobody.
  void open(std::span<const CueId> ids);
  void close(CueId id);

  /// Settles, and gives the open cue that starts first. Once there is none, the whole script is planned.
  std::optional<CueId> next_open();

  /// Whether a cue's start is still to change, since it waits for an open cue.
  bool waits_for_open(CueId id) const;

  /// The props as the cues whose ways are found leave them.
  std::vector<PropTrack> prop_tracks() const;

  /// Who carries the prop that a cue aims at, as the cue starts.
  std::optional<Carrier> carrier_of(const Target& target, CueId id);

  /// The open cues that are near enough in time to matter.
  const std::set<CueId>& open_cues() const { return open_; }
  std::span<const TravelPlanner::Claim> claims_from(std::uint32_t actor, Time time) const {
    return planners_[actor].claims_from(time);
  }

  const Script& script() const { return script_; }
  const Program& program() const { return script_.program; }
  const Cue& cue(CueId id) const { return cue_of(script_.program, id); }
  const std::vector<Presence>& cast() const { return cast_; }
  const Travel& travel(CueId id) const { return travels_[id.actor][id.cue]; }
  bool is_kept(CueId id) const { return script_.constraints[id.actor][id.cue].is_kept; }
  std::vector<std::vector<Travel>> take_travels() { return std::move(travels_); }

 private:
  /// A cue's place in `order_`.
  using Turn = std::uint32_t;

  struct Standing {
    std::vector<Turn> followers;
    bool is_open = false;
    bool is_planned = false;
    bool is_stale = false;
  };

  void begin(Time horizon);
  void mark_stale(Turn turn);
  void solve_starts();
  void solve_start(Turn turn);
  std::optional<CueId> plan_actor(std::uint32_t actor);

  Script& script_;
  const std::vector<CueId>& order_;
  std::vector<std::vector<Turn>> turns_;  ///< By actor and cue.
  std::vector<Standing> standings_;       ///< By turn.
  std::vector<Presence> cast_;
  std::vector<std::vector<Travel>> travels_;
  std::vector<TravelPlanner> planners_;
  std::vector<Turn> stale_;  ///< A heap of the cues whose times must be worked out again.
  Time horizon_{};
  std::set<std::pair<Time, Turn>> beyond_;  ///< By start: the first cues of chains past the horizon.
  std::set<CueId> open_;
};

}  // namespace troupe
