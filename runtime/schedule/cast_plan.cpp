#include "runtime/schedule/cast_plan.h"

#include "runtime/base/limits.h"
#include "runtime/motion/plan.h"

namespace troupe {
namespace {

constexpr int most_rounds = 8;
constexpr Time nominal_travel = std::chrono::seconds(1);

}  // namespace

CastPlan::CastPlan(Script& script, const std::vector<CueId>& order)
    : script_(script),
      order_(order),
      travels_(script.program.actors.size()),
      stale_(script.program.actors.size(), true) {
  Program& program = script.program;
  for (Actor& actor : program.actors) {
    cast_.push_back({skeleton_of(actor, program.library), {actor.start}});
    for (Cue& cue : actor.cues)
      cue.phases = phases_of(cue.action, program.library, is_travel(cue.action) ? nominal_travel : Time());
  }
}

std::optional<CueId> CastPlan::settle() {
  std::optional<CueId> unsettled;
  int round = 0;
  do {
    solve_starts();
    unsettled.reset();
    for (std::uint32_t actor = 0; actor < stale_.size(); ++actor) {
      if (!stale_[actor]) continue;
      const std::optional<CueId> changed = plan_actor(actor);
      stale_[actor] = changed.has_value();
      if (changed) unsettled = changed;
    }
  } while (unsettled && ++round < most_rounds);
  return unsettled;
}

Cue& CastPlan::edit(CueId id) {
  stale_[id.actor] = true;
  return script_.program.actors[id.actor].cues[id.cue];
}

void CastPlan::open(CueId id) { open_.insert(std::ranges::upper_bound(open_, id), id); }

void CastPlan::close(CueId id) {
  std::erase(open_, id);
  stale_[id.actor] = true;
}

void CastPlan::solve_starts() {
  // Times are held a little past the limit, which is reported, so that a long chain cannot overflow.
  constexpr Time farthest = 2 * limits::performance;
  for (const CueId id : order_) {
    const Constraint& constraint = script_.constraints[id.actor][id.cue];
    Cue& cue = script_.program.actors[id.actor].cues[id.cue];
    const Time anchor = constraint.after
                            ? time_of(cue_of(script_.program, *constraint.after), constraint.after_point)
                            : Time();
    const Time start = std::clamp(anchor + constraint.offset - cue.phases[constraint.own],
                                  constraint.may_be_late ? Time() : -farthest, farthest);
    if (start != cue.start) stale_[id.actor] = true;
    cue.start = start;
    cue.end = std::min(time_of(cue, Point::end), constraint.cut_at);
  }
}

std::optional<CueId> CastPlan::plan_actor(std::uint32_t actor) {
  Actor& planned = script_.program.actors[actor];
  TravelPlan plan = plan_travel(planned, script_.program.library, cast_[actor].skeleton);
  cast_[actor].ground = std::move(plan.ground);
  travels_[actor] = std::move(plan.travels);
  std::optional<CueId> changed;
  for (std::uint32_t i = 0; i < planned.cues.size(); ++i) {
    if (std::ranges::binary_search(open_, CueId{actor, i})) continue;
    Cue& cue = planned.cues[i];
    const Phases phases = phases_of(cue.action, script_.program.library, travels_[actor][i].length);
    if (phases != cue.phases && !changed) changed = CueId{actor, i};
    cue.phases = phases;
  }
  return changed;
}

}  // namespace troupe
