#include "runtime/stage/directors.h"

#include "runtime/base/limits.h"
#include "runtime/camera/lens_looks.h"
#include "runtime/program/adoption.h"
#include "runtime/stage/dialogue/acting.h"
#include "runtime/stage/relationships.h"
#include "runtime/stage/story.h"

namespace troupe {
namespace {

/// For which people go on attending to each other after a live script.
constexpr Time lingering = std::chrono::milliseconds(1500);

void shift(Cue& cue, Time by) {
  cue.start += by;
  cue.end += by;
  if (cue.feet_free) *cue.feet_free += by;
}

std::vector<Cue> automatic_cues(const dialogue::Conversation& talk, std::size_t actor, bool rests,
                                Time shown = {}) {
  dialogue::Participant participant(talk, actor);
  if (shown > Time()) {
    dialogue::Commitments& taken = participant.authored;
    for (dialogue::Spans* part :
         {&taken.eyes, &taken.face, &taken.brows, &taken.hands[Side::left], &taken.hands[Side::right]})
      part->add({Time(), shown});
  }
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

/// Makes one line of those that follow closely on each other, so that gestures and looks run across them.
void join_clauses(std::vector<dialogue::Line>& lines) {
  constexpr Time longest_pause = std::chrono::seconds(1);
  std::vector<dialogue::Line> joined;
  for (dialogue::Line& line : lines) {
    if (joined.empty() || (!line.language.empty() && joined.back().language != line.language) ||
        line.span.start > joined.back().span.end + longest_pause) {
      joined.push_back(std::move(line));
      continue;
    }
    joined.back().span.end = line.span.end;
    std::ranges::move(line.words, std::back_inserter(joined.back().words));
    std::ranges::move(line.emotions, std::back_inserter(joined.back().emotions));
  }
  lines = std::move(joined);
}

/// While a gathering directs an actor, the directors of dialogue leave it alone.
void hand_over(std::vector<Cue>& cues, std::span<const Interval> spans) {
  constexpr Time letting_go = std::chrono::milliseconds(600);
  std::vector<Cue> left;
  for (Cue& cue : cues) {
    const auto next = std::ranges::upper_bound(spans, cue.start, {}, &Interval::end);
    if (next != spans.end() && next->start <= cue.start) continue;
    if (next != spans.end()) cue.end = std::min(cue.end, next->start + letting_go);
    left.push_back(std::move(cue));
  }
  cues = std::move(left);
}

Result<> direct_with(Program& program, const Voices* voices) {
  if (!program.direction) return {};
  feel_written_acts(program);
  if (has_deciders(program)) {
    const EstimatedVoices mute;
    Story story = play_out(program, voices != nullptr ? *voices : mute, {.is_mute = voices == nullptr});
    if (story.fault) return story.fault->error;
    program = std::move(story.program);
  }

  const dialogue::Conversation talk(program);
  std::size_t room = limits::cues;
  for (const Actor& actor : program.actors) room -= std::min(room, actor.cues.size());
  for (std::size_t actor = 0; actor < program.actors.size() && room > 0; ++actor) {
    std::vector<Cue> added = automatic_cues(talk, actor, true);
    if (actor < program.direction->gathered.size()) hand_over(added, program.direction->gathered[actor]);
    added.resize(std::min(added.size(), room));
    room -= added.size();
    std::ranges::move(added, std::back_inserter(program.actors[actor].cues));
  }
  aim_at_lenses(program);
  program.direction.reset();
  return {};
}

}  // namespace

Result<> direct(Program& program, const Voices& voices) { return direct_with(program, &voices); }

void direct(Program& program) { static_cast<void>(direct_with(program, nullptr)); }

Direction dialogue_only(const Direction& direction) {
  return {.tables = direction.tables, .styles = direction.styles, .is_matched = direction.is_matched};
}

std::shared_ptr<const Direction> dialogue_part_of(const Direction& direction, const Library& from,
                                                  Library& into) {
  Direction part = dialogue_only(direction);
  Adoption(from, into).adopt(part);
  return std::make_shared<const Direction>(std::move(part));
}

Program live_opening_of(Program program) {
  if (!program.direction) return program;
  program = without_deferred_cues(std::move(program));
  Direction rest = dialogue_only(*program.direction);
  rest.gathered.resize(program.actors.size());
  Time written_until{};
  for (const Actor& actor : program.actors) {
    for (const Cue& cue : actor.cues)
      written_until = std::max(written_until, traits_of(cue.action).occupies ? cue.end : Time());
  }
  for (const auto& gathering : program.direction->gatherings) {
    for (const CastMember& part : gathering->cast)
      rest.gathered[part.actor.index] = {{std::max(gathering->start, written_until), Time::max()}};
  }
  program.direction = std::make_shared<const Direction>(std::move(rest));
  direct(program);
  return program;
}

void direct_addition(Program& program, std::span<const std::size_t> firsts, Time origin, std::uint64_t script,
                     const EarlierClauses& earlier) {
  if (!program.direction) return;
  const auto is_earlier_clause = [&](const Cue& cue) {
    return std::holds_alternative<SpeechAction>(cue.action) && earlier.scripts.contains(cue.arrival.script);
  };
  for (const Actor& actor : program.actors) {
    for (const Cue& cue : actor.cues) origin = is_earlier_clause(cue) ? std::min(origin, cue.start) : origin;
  }
  const Time from = std::max(origin, earlier.open_from);
  Program seen = program;
  seen.seed = static_cast<std::uint64_t>(
      RandomStream(program.seed, "", "scripts").uniform(static_cast<std::int64_t>(script)) * 0x1p24F);
  seen.duration = Time();
  for (std::size_t actor = 0; actor < firsts.size(); ++actor) {
    std::vector<Cue>& cues = seen.actors[actor].cues;
    for (std::size_t i = 0; i < cues.size(); ++i) {
      shift(cues[i], -origin);
      if (!std::holds_alternative<SpeechAction>(cues[i].action)) continue;
      if (i < firsts[actor] && !is_earlier_clause(cues[i])) cues[i].action = WaitAction();
      if (i >= firsts[actor]) seen.duration = std::max(seen.duration, cues[i].end + lingering);
    }
  }
  dialogue::Conversation talk(seen);
  if (!earlier.scripts.empty()) join_clauses(talk.lines);
  for (std::size_t actor = 0; actor < firsts.size(); ++actor) {
    for (Cue& cue : automatic_cues(talk, actor, false, from - origin)) {
      shift(cue, origin);
      if (cue.start >= from) program.actors[actor].cues.push_back(std::move(cue));
    }
  }
  program.direction.reset();
}

}  // namespace troupe
