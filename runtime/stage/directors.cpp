#include "runtime/stage/directors.h"

#include "runtime/base/limits.h"
#include "runtime/stage/acting.h"

namespace troupe {
namespace {

std::vector<Cue> automatic_cues(const acting::Conversation& talk, std::size_t actor) {
  acting::Participant participant(talk, actor);
  direct_speaking(participant);
  direct_listening(participant);
  direct_resting(participant);
  direct_gaze(participant);
  std::ranges::stable_sort(participant.cues, {}, &Cue::start);
  return std::move(participant.cues);
}

}  // namespace

void direct(Program& program) {
  if (!program.direction) return;
  const acting::Conversation talk(program);
  std::size_t room = limits::cues;
  for (const Actor& actor : program.actors) room -= std::min(room, actor.cues.size());
  for (std::size_t actor = 0; actor < program.actors.size() && room > 0; ++actor) {
    std::vector<Cue> added = automatic_cues(talk, actor);
    added.resize(std::min(added.size(), room));
    room -= added.size();
    std::ranges::move(added, std::back_inserter(program.actors[actor].cues));
  }
  program.direction.reset();
}

}  // namespace troupe
