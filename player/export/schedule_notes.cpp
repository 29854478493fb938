#include "player/export/schedule_notes.h"

#include <fmt/format.h>
#include <numeric>

#include "runtime/camera/coverage.h"
#include "runtime/motion/plan.h"

namespace troupe {
namespace {

void note_overrides(const Actor& actor, const Library& library, std::vector<Override>& overrides) {
  const std::vector<Cue>& cues = actor.cues;
  const Skeleton skeleton = skeleton_of(actor, library);
  const std::vector<Travel> travels = plan_travel(actor, library, skeleton).travels;
  std::vector<BodyMask> driven;
  for (std::size_t i = 0; i < cues.size(); ++i) {
    driven.push_back(driven_by(cues[i], library, skeleton, travels[i]));
    const Cue& rival = cues[travels[i].rival];
    if (travels[i].outcome == TravelOutcome::outranked && is_travel(cues[i].action))
      overrides.push_back({&cues[i], &rival, {cues[i].start, cues[i].end}});
    if (travels[i].interrupts && cues[i].start < rival.end)
      overrides.push_back({&rival, &cues[i], {cues[i].start, rival.end}});
  }
  std::vector<std::size_t> order(cues.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return cues[i].start; });
  for (auto one = order.begin(); one != order.end(); ++one) {
    for (auto other = one + 1; other != order.end() && cues[*other].start < cues[*one].end; ++other) {
      const Cue* first = &cues[*one];
      const Cue* second = &cues[*other];
      if (first->priority == second->priority || (driven[*one] & driven[*other]).none() ||
          (is_travel(first->action) && is_travel(second->action)))
        continue;
      const Interval both{second->start, std::min(first->end, second->end)};
      if (first->priority > second->priority) std::swap(first, second);
      overrides.push_back({first, second, both});
    }
  }
}

std::string name_of_setup(const Setup& setup, const Program& program) {
  const auto ids =
      setup.shot.on | std::views::transform([&](auto id) { return program.actors[id.index].id; });
  return fmt::format("{}{}{}", fmt::join(ids, ", "), ids.empty() ? "" : ": ", shot_names[setup.shot.kind]);
}

}  // namespace

ScheduleNotes schedule_notes(const Program& program) {
  ScheduleNotes notes;
  for (const Actor& actor : program.actors) note_overrides(actor, program.library, notes.overrides);
  if (!program.shots) return notes;
  for (const Setup& setup : setups_of(program, *program.shots))
    notes.shots.push_back({setup.span, name_of_setup(setup, program)});
  return notes;
}

}  // namespace troupe
