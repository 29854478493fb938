#include "runtime/schedule/schedule.h"

#include "runtime/base/limits.h"
#include "runtime/motion/plan.h"

namespace troupe {
namespace {

constexpr int most_rounds = 8;
constexpr Time nominal_travel = std::chrono::seconds(1);

const Constraint& constraint_of(const Script& script, CueId id) {
  return script.constraints[id.actor][id.cue];
}

/// The cues, each after the one that it waits for. A cue waits for at most one, so following those links
/// from any cue ends at a cue already placed, at a fixed time, or in a cycle.
std::vector<CueId> waiting_order(const Script& script, std::vector<Cycle>& cycles) {
  enum class Visit : std::uint8_t { not_yet, on_chain, placed };
  std::vector<std::vector<Visit>> visits;
  visits.reserve(script.constraints.size());
  for (const auto& constraints : script.constraints) visits.emplace_back(constraints.size(), Visit::not_yet);
  std::vector<CueId> order;
  std::vector<CueId> chain;
  for (std::uint32_t actor = 0; actor < visits.size(); ++actor) {
    for (std::uint32_t cue = 0; cue < visits[actor].size(); ++cue) {
      std::optional<CueId> next = CueId{actor, cue};
      for (; next && visits[next->actor][next->cue] == Visit::not_yet;
           next = constraint_of(script, *next).after) {
        visits[next->actor][next->cue] = Visit::on_chain;
        chain.push_back(*next);
      }
      if (next && visits[next->actor][next->cue] == Visit::on_chain)
        cycles.emplace_back(std::ranges::find(chain, *next), chain.end());
      for (; !chain.empty(); chain.pop_back()) {
        visits[chain.back().actor][chain.back().cue] = Visit::placed;
        order.push_back(chain.back());
      }
    }
  }
  return order;
}

void solve_starts(Script& script, const std::vector<CueId>& order) {
  // Times are held a little past the limit, which is reported, so that a long chain cannot overflow.
  constexpr Time farthest = 2 * limits::performance;
  for (const CueId id : order) {
    const Constraint& constraint = constraint_of(script, id);
    Cue& cue = script.program.actors[id.actor].cues[id.cue];
    const Time anchor = constraint.after
                            ? time_of(cue_of(script.program, *constraint.after), constraint.after_point)
                            : Time();
    cue.start = std::clamp(anchor + constraint.offset - cue.phases[constraint.own],
                           constraint.may_be_late ? Time() : -farthest, farthest);
    cue.end = std::min(time_of(cue, Point::end), constraint.cut_at);
  }
}

/// Plans an actor's travel at the present times. Returns a cue whose phases that changed, if any.
std::optional<std::uint32_t> update_phases(Actor& actor, const Library& library,
                                           std::vector<Travel>& travels) {
  travels = plan_travel(actor, library, skeleton_of(actor, library)).travels;
  std::optional<std::uint32_t> changed;
  for (std::uint32_t i = 0; i < actor.cues.size(); ++i) {
    Cue& cue = actor.cues[i];
    const Phases phases = phases_of(cue.action, library, travels[i].length);
    if (phases != cue.phases && !changed) changed = i;
    cue.phases = phases;
  }
  return changed;
}

}  // namespace

Schedule schedule(Script& script) {
  Program& program = script.program;
  Schedule result;
  result.order = waiting_order(script, result.cycles);
  if (!result.cycles.empty()) return result;

  for (Actor& actor : program.actors) {
    for (Cue& cue : actor.cues)
      cue.phases = phases_of(cue.action, program.library, is_travel(cue.action) ? nominal_travel : Time());
  }
  result.travels.resize(program.actors.size());
  int round = 0;
  do {
    solve_starts(script, result.order);
    result.unsettled.reset();
    for (std::uint32_t actor = 0; actor < program.actors.size(); ++actor) {
      if (const auto cue = update_phases(program.actors[actor], program.library, result.travels[actor])) {
        result.unsettled = CueId{actor, *cue};
      }
    }
  } while (result.unsettled && ++round < most_rounds);

  for (const Actor& actor : program.actors) {
    for (const Cue& cue : actor.cues) program.duration = std::max(program.duration, cue.end);
  }
  return result;
}

}  // namespace troupe
