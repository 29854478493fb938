#include "runtime/camera/turns.h"

namespace troupe {
namespace {

constexpr Time cut_before_words = std::chrono::milliseconds(200);

std::vector<Time> pauses_of(const Cue& cue, const SpeechAction& speech) {
  const std::vector<TimedWord>& words = speech.timing.words;
  std::vector<Time> pauses;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const TimedWord& word = words[i - 1];
    const bool is_marked =
        speech.request && speech.request->text.find_first_of(".,;:!?", word.offset) < words[i].offset;
    if (is_marked || words[i].start - word.end > cut_before_words)
      pauses.push_back(cue.start + (word.end + words[i].start) / 2);
  }
  return pauses;
}

std::optional<Id<Actor>> neighbour_in_talk(const std::vector<SpokenTurn>& turns, std::size_t at) {
  constexpr std::size_t farthest = 8;
  for (std::size_t step = 1; step <= farthest; ++step) {
    for (const std::size_t other : {at - step, at + step}) {
      if (other < turns.size() && turns[other].speaker != turns[at].speaker) return turns[other].speaker;
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<SpokenTurn> spoken_turns(const Program& program) {
  std::vector<SpokenTurn> turns;
  for (std::uint32_t actor = 0; actor < program.actors.size(); ++actor) {
    for (const Cue& cue : program.actors[actor].cues) {
      const auto* speech = std::get_if<SpeechAction>(&cue.action);
      if (speech == nullptr || cue.end <= cue.start) continue;
      SpokenTurn& turn = turns.emplace_back(SpokenTurn{.span = {cue.start, cue.end},
                                                       .cut = time_of(cue, Point::ready) - cut_before_words,
                                                       .speaker = {actor},
                                                       .pauses = pauses_of(cue, *speech)});
      const std::vector<Id<Actor>>& listeners = speech->listeners;
      turn.to_several = listeners.empty() ? program.actors.size() > 2 : listeners.size() > 1;
      if (!listeners.empty() && listeners.front() != turn.speaker) turn.partner = listeners.front();
      if (program.actors.size() == 2) turn.partner = {1 - actor};
    }
  }
  std::ranges::stable_sort(turns, {}, &SpokenTurn::cut);
  for (std::size_t i = 0; i < turns.size(); ++i) {
    if (!turns[i].partner) turns[i].partner = neighbour_in_talk(turns, i);
  }
  return turns;
}

std::vector<const SpokenTurn*> turns_within(const std::vector<SpokenTurn>& turns, const Interval& span) {
  std::vector<const SpokenTurn*> found;
  for (const SpokenTurn& turn : turns) {
    if (turn.span.start < span.end && turn.span.end > span.start) found.push_back(&turn);
  }
  return found;
}

std::optional<Id<Actor>> partner_within(const Program& program, const std::vector<SpokenTurn>& turns,
                                        Id<Actor> actor, const Interval& span) {
  std::optional<Id<Actor>> partner;
  Time longest{};
  for (const SpokenTurn* turn : turns_within(turns, span)) {
    const Time length = std::min(turn->span.end, span.end) - std::max(turn->span.start, span.start);
    const std::optional<Id<Actor>> other = turn->speaker == actor ? turn->partner : turn->speaker;
    if (!other || length <= longest) continue;
    longest = length;
    partner = other;
  }
  if (partner) return partner;
  const auto distance_to = [&](Id<Actor> other) {
    return (program.actors[other.index].start.position - program.actors[actor.index].start.position).norm();
  };
  for (Id<Actor> other; other.index < program.actors.size(); ++other.index) {
    if (other != actor && (!partner || distance_to(other) < distance_to(*partner))) partner = other;
  }
  return partner;
}

}  // namespace troupe
