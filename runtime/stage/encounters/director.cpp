#include "runtime/stage/encounters/director.h"

#include "runtime/stage/encounters/filming.h"
#include "runtime/stage/encounters/player.h"
#include "runtime/stage/encounters/staging.h"

namespace troupe::encounters {

Result<Evening> act_out(const Program& program, const Voices* voices) {
  const Company company(program);
  FloorPlan floor(company);
  Talk talk(company, voices);
  Evening evening{.cues = std::vector<std::vector<Cue>>(program.actors.size()),
                  .spans = std::vector<Interval>(program.actors.size()),
                  .log = stage_encounters(company, floor, talk)};
  if (!talk.status()) return talk.status().error();
  for (std::size_t person = 0; person < company.size(); ++person) {
    const std::size_t actor = company.actor_index(person);
    Player player{company, floor, evening.log, person,
                  acting::commitments_of(program, actor, floor.presence(actor))};
    player.cues = floor.walks(actor);
    play_displays(player);
    play_bearing(player);
    play_observation(player);
    std::erase_if(player.cues, [&](const Cue& cue) { return cue.start >= program.duration; });
    evening.cues[actor] = std::move(player.cues);
    evening.spans[actor] = {std::min(company.free_from[person], company.span.end), company.span.end};
  }
  evening.shots = shots_for(company, floor, evening.log);
  return evening;
}

}  // namespace troupe::encounters
