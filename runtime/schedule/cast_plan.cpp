#include "runtime/schedule/cast_plan.h"

#include <utility>

#include "runtime/base/limits.h"
#include "runtime/motion/plan.h"

namespace troupe {
namespace {

constexpr int most_rounds = 8;
constexpr Time nominal_travel = std::chrono::seconds(1);

/// Enough for a long walk, the wait for someone to stand still, and the stay at its end.
constexpr Time planned_ahead = std::chrono::seconds(90);

}  // namespace

CastPlan::CastPlan(Script& script, const std::vector<CueId>& order)
    : script_(script), order_(order), standings_(order.size()), travels_(script.program.actors.size()) {
  Program& program = script.program;
  for (const Actor& actor : program.actors) {
    cast_.push_back({skeleton_of(actor, program.library)});
    turns_.emplace_back(actor.cues.size());
  }
  for (Turn turn = 0; turn < order.size(); ++turn) {
    const CueId id = order[turn];
    turns_[id.actor][id.cue] = turn;
    const Constraint& constraint = script.constraints[id.actor][id.cue];
    if (const std::optional<CueId> after = constraint.after)
      standings_[turns_[after->actor][after->cue]].followers.push_back(turn);
    for (const CueId other : constraint.also_after)
      standings_[turns_[other.actor][other.cue]].followers.push_back(turn);
    Cue& cue = program.actors[id.actor].cues[id.cue];
    if (!constraint.is_kept)
      cue.phases = phases_of(cue.action, program.library, is_travel(cue.action) ? nominal_travel : Time());
  }
  begin(Time::max());
}

void CastPlan::begin(Time horizon) {
  horizon_ = horizon;
  planners_.clear();
  for (std::size_t actor = 0; actor < cast_.size(); ++actor) {
    planners_.emplace_back(program().actors[actor], program().library, cast_[actor].skeleton,
                           cast_[actor].ground, travels_[actor]);
  }
  stale_.clear();
  for (Turn turn = 0; turn < order_.size(); ++turn) {
    standings_[turn].is_planned = standings_[turn].is_stale = false;
    if (!script_.constraints[order_[turn].actor][order_[turn].cue].after) mark_stale(turn);
  }
}

std::optional<CueId> CastPlan::settle() {
  std::optional<CueId> unsettled;
  int round = 0;
  do {
    solve_starts();
    unsettled.reset();
    for (std::uint32_t actor = 0; actor < cast_.size(); ++actor) {
      if (const std::optional<CueId> changed = plan_actor(actor)) unsettled = changed;
    }
  } while (unsettled && ++round < most_rounds);
  return unsettled;
}

Cue& CastPlan::edit(CueId id) {
  if (standings_[turns_[id.actor][id.cue]].is_planned) planners_[id.actor].note_change(id.cue);
  return script_.program.actors[id.actor].cues[id.cue];
}

void CastPlan::open(std::span<const CueId> ids) {
  for (const CueId id : ids) standings_[turns_[id.actor][id.cue]].is_open = true;
  begin(ids.empty() ? Time::max() : script_.origin);
}

void CastPlan::close(CueId id) {
  standings_[turns_[id.actor][id.cue]].is_open = false;
  open_.erase(id);
  edit(id);
}

std::optional<CueId> CastPlan::next_open() {
  while (true) {
    settle();
    // A handling may take no time, and then starts with the cue that waits for it.
    const auto first = std::ranges::min_element(open_, {}, [&](CueId id) {
      const bool is_handling = std::holds_alternative<HandleAction>(cue(id).action);
      return std::pair(cue(id).start,
                       is_handling ? turns_[id.actor][id.cue] : std::numeric_limits<Turn>::max());
    });
    const std::optional<CueId> next = first != open_.end() ? std::optional(*first) : std::nullopt;
    if (beyond_.empty() || (next && beyond_.begin()->first > cue(*next).start + planned_ahead)) return next;
    horizon_ = std::min(beyond_.begin()->first, next ? cue(*next).start : Time::max()) + planned_ahead;
    for (; !beyond_.empty() && beyond_.begin()->first <= horizon_; beyond_.erase(beyond_.begin()))
      mark_stale(beyond_.begin()->second);
  }
}

bool CastPlan::waits_for_open(CueId id) const {
  const Time too_early = cue(id).start - planned_ahead;
  for (const Constraint* link = &script_.constraints[id.actor][id.cue];
       link->after && cue(*link->after).end > too_early;
       link = &script_.constraints[link->after->actor][link->after->cue]) {
    if (open_.contains(*link->after) && link->after_point != Point::start) return true;
    if (std::ranges::any_of(link->also_after, [&](CueId other) { return open_.contains(other); }))
      return true;
  }
  return false;
}

std::vector<PropTrack> CastPlan::prop_tracks() const {
  return troupe::prop_tracks(program(), [&](CueId id) {
    const Standing& standing = standings_[turns_[id.actor][id.cue]];
    return standing.is_planned && !standing.is_open;
  });
}

std::optional<Carrier> CastPlan::carrier_of(const Target& target, CueId id) {
  const Prop* prop = target.actor ? nullptr : prop_named(program().scenery.get(), target.name);
  if (prop == nullptr || !prop->grip) return std::nullopt;
  note_carried(program(), prop_tracks(), cast_);
  return troupe::carrier_of(target, cast_, cue(id).start);
}

void CastPlan::mark_stale(Turn turn) {
  if (std::exchange(standings_[turn].is_stale, true)) return;
  stale_.push_back(turn);
  std::ranges::push_heap(stale_, std::greater());
}

void CastPlan::solve_starts() {
  while (!stale_.empty()) {
    std::ranges::pop_heap(stale_, std::greater());
    const Turn turn = stale_.back();
    stale_.pop_back();
    standings_[turn].is_stale = false;
    solve_start(turn);
  }
}

void CastPlan::solve_start(Turn turn) {
  // Times are held a little past the limit, which is reported, so that a long chain cannot overflow.
  constexpr Time farthest = 2 * limits::performance;
  const CueId id = order_[turn];
  const Constraint& constraint = script_.constraints[id.actor][id.cue];
  Cue& solved = script_.program.actors[id.actor].cues[id.cue];
  Standing& standing = standings_[turn];
  if (!standing.is_planned) beyond_.erase({solved.start, turn});
  Time anchor = constraint.after ? time_of(cue(*constraint.after), constraint.after_point) : Time();
  for (const CueId other : constraint.also_after) anchor = std::max(anchor, time_of(cue(other), Point::end));
  const Interval before{solved.start, solved.end};
  if (!constraint.is_kept) {
    solved.start =
        std::clamp(anchor + constraint.offset - solved.phases[constraint.own],
                   script_.origin - (constraint.may_be_late ? Time() : farthest), script_.origin + farthest);
  }
  solved.end = std::min(time_of(solved, Point::end), constraint.cut_at);
  if (!standing.is_planned && solved.start > horizon_) {
    beyond_.emplace(solved.start, turn);
    return;
  }
  const bool is_new = !std::exchange(standing.is_planned, true);
  if (is_new && standing.is_open) open_.insert(id);
  if (is_new || solved.start != before.start || solved.end != before.end)
    planners_[id.actor].note_change(id.cue);
  for (const Turn follower : standing.followers) mark_stale(follower);
}

std::optional<CueId> CastPlan::plan_actor(std::uint32_t actor) {
  std::optional<CueId> changed;
  for (const TravelPlanner::Claim& claim : planners_[actor].plan()) {
    const Turn turn = turns_[actor][claim.cue];
    if (standings_[turn].is_open) continue;
    Cue& planned = script_.program.actors[actor].cues[claim.cue];
    const Phases phases = phases_of(planned.action, program().library, travels_[actor][claim.cue].length);
    if (std::exchange(planned.phases, phases) == phases) continue;
    changed = std::min(changed.value_or(order_[turn]), order_[turn]);
    planners_[actor].note_change(claim.cue);
    mark_stale(turn);
  }
  return changed;
}

}  // namespace troupe
