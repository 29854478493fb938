#include "runtime/stage/gatherings/director.h"

#include "runtime/stage/gatherings/performer.h"
#include "runtime/stage/gatherings/staging.h"

namespace troupe::gatherings {

Result<GatheringPlan> act_out(const Program& program, const Voices* voices) {
  const Attendees attendees(program);
  FloorPlan floor(attendees);
  Talk talk(attendees, voices);
  GatheringPlan gathering_plan{.cues = std::vector<std::vector<Cue>>(program.actors.size()),
                               .spans = std::vector<Interval>(program.actors.size()),
                               .log = stage_encounters(attendees, floor, talk)};
  if (!talk.status()) return talk.status().error();
  for (std::size_t person = 0; person < attendees.size(); ++person) {
    const std::size_t actor = attendees.actor_index(person);
    Performer performer{attendees, floor, gathering_plan.log, person,
                        dialogue::commitments_of(program, actor, floor.presence(actor))};
    performer.cues = floor.walks(actor);
    play_displays(performer);
    play_bearing(performer);
    play_observation(performer);
    std::erase_if(performer.cues, [&](const Cue& cue) { return cue.start >= program.duration; });
    gathering_plan.cues[actor] = std::move(performer.cues);
    gathering_plan.spans[actor] = {std::min(attendees.free_from[person], attendees.span.end),
                                   attendees.span.end};
  }
  return gathering_plan;
}

}  // namespace troupe::gatherings
