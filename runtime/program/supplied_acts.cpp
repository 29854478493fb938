#include "runtime/program/supplied_acts.h"

#include "runtime/program/direction.h"
#include "runtime/program/gathering.h"

namespace troupe {

void supply_acts(Program& program, std::span<const SuppliedAct> acts) {
  if (acts.empty()) return;
  const Gathering& gathering = *program.direction->gathering;
  const auto member_of = [&](Id<Actor> actor) {
    return std::ranges::find(gathering.cast, actor, &CastMember::actor)->member;
  };
  social::Society society = *program.society;
  std::vector<social::Event>& events = society.groups[gathering.group].events;
  for (const SuppliedAct& act : acts) {
    events.push_back({social::EventKind::act, std::max(act.time - gathering.start, Time()),
                      member_of(act.from), act.to ? std::optional(member_of(*act.to)) : std::nullopt,
                      act.category});
  }
  std::ranges::stable_sort(events, {}, &social::Event::at);
  program.society = std::make_shared<const social::Society>(std::move(society));
}

}  // namespace troupe
