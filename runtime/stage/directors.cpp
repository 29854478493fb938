#include "runtime/stage/directors.h"

#include "runtime/base/limits.h"
#include "runtime/camera/lens_looks.h"
#include "runtime/stage/characters/story.h"
#include "runtime/stage/dialogue/acting.h"
#include "runtime/stage/gatherings/director.h"

namespace troupe {
namespace {

/// For which people go on attending to each other after a live script.
constexpr Time lingering = std::chrono::milliseconds(1500);

void shift(Cue& cue, Time by) {
  cue.start += by;
  cue.end += by;
  if (cue.feet_free) *cue.feet_free += by;
}

std::vector<Cue> automatic_cues(const dialogue::Conversation& talk, std::size_t actor, bool rests) {
  dialogue::Participant participant(talk, actor);
  direct_faces(participant);
  direct_speaking(participant);
  direct_listening(participant);
  if (rests) direct_resting(participant);
  direct_gaze(participant);
  const GroundTrack& ground = talk.cast[actor].ground;
  std::erase_if(participant.cues, [&](const Cue& cue) {
    return !ground.is_present_at(cue.start) && ground.next_presence_change(cue.start) >= cue.end;
  });
  std::ranges::stable_sort(participant.cues, {}, &Cue::start);
  return std::move(participant.cues);
}

/// While an actor is in a gathering, the directors of dialogue leave it alone.
void hand_over(std::vector<Cue>& cues, const Interval& span) {
  constexpr Time letting_go = std::chrono::milliseconds(600);
  if (span.start >= span.end) return;
  std::erase_if(cues, [&](const Cue& cue) { return cue.start >= span.start && cue.start < span.end; });
  for (Cue& cue : cues) {
    if (cue.start < span.start) cue.end = std::min(cue.end, span.start + letting_go);
  }
}

void close_gathering(Program& program, gatherings::GatheringPlan& gathering_plan) {
  social::Society society = *program.society;
  society.standings = std::move(gathering_plan.log.standings);
  program.society = std::make_shared<const social::Society>(std::move(society));
}

Result<> direct_with(Program& program, const Voices* voices) {
  if (!program.direction) return {};
  if (program.direction->characters) {
    const EstimatedVoices mute;
    characters::Story story = characters::play_out(program, voices != nullptr ? *voices : mute);
    if (story.fault) return story.fault->error;
    program = std::move(story.program);
  }
  std::optional<gatherings::GatheringPlan> gathering_plan;
  if (program.direction->gathering) {
    Result<gatherings::GatheringPlan> acted = gatherings::act_out(program, voices);
    if (!acted) return acted.error();
    gathering_plan = std::move(*acted);
  }
  const dialogue::Conversation talk(program);
  std::size_t room = limits::cues;
  for (const Actor& actor : program.actors) room -= std::min(room, actor.cues.size());
  for (std::size_t actor = 0; actor < program.actors.size() && room > 0; ++actor) {
    std::vector<Cue> added = automatic_cues(talk, actor, true);
    if (gathering_plan) {
      hand_over(added, gathering_plan->spans[actor]);
      std::ranges::move(gathering_plan->cues[actor], std::back_inserter(added));
      std::ranges::stable_sort(added, {}, &Cue::start);
    }
    added.resize(std::min(added.size(), room));
    room -= added.size();
    std::ranges::move(added, std::back_inserter(program.actors[actor].cues));
  }
  if (gathering_plan) close_gathering(program, *gathering_plan);
  aim_at_lenses(program);
  program.direction.reset();
  return {};
}

}  // namespace

Result<> direct(Program& program, const Voices& voices) { return direct_with(program, &voices); }

void direct(Program& program) { static_cast<void>(direct_with(program, nullptr)); }

void direct_addition(Program& program, std::span<const std::size_t> firsts, Time origin,
                     std::uint64_t script) {
  if (!program.direction) return;
  Program seen = program;
  seen.seed = static_cast<std::uint64_t>(
      RandomStream(program.seed, "", "scripts").uniform(static_cast<std::int64_t>(script)) * 0x1p24F);
  seen.duration = Time();
  for (std::size_t actor = 0; actor < firsts.size(); ++actor) {
    std::vector<Cue>& cues = seen.actors[actor].cues;
    for (std::size_t i = 0; i < cues.size(); ++i) {
      shift(cues[i], -origin);
      if (!std::holds_alternative<SpeechAction>(cues[i].action)) continue;
      if (i < firsts[actor]) cues[i].action = WaitAction();
      if (i >= firsts[actor]) seen.duration = std::max(seen.duration, cues[i].end + lingering);
    }
  }
  const dialogue::Conversation talk(seen);
  for (std::size_t actor = 0; actor < firsts.size(); ++actor) {
    for (Cue& cue : automatic_cues(talk, actor, false)) {
      shift(cue, origin);
      if (cue.start >= origin) program.actors[actor].cues.push_back(std::move(cue));
    }
  }
  program.direction.reset();
}

}  // namespace troupe
