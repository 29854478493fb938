#include "runtime/camera/turns.h"

#include "runtime/program/cast.h"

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

Time middle_of(const Interval& span) { return (span.start + span.end) / 2; }

std::optional<Id<Actor>> neighbour_in_talk(const std::vector<SpokenTurn>& turns, std::size_t at,
                                           const Attendance& attendance) {
  constexpr std::size_t farthest = 8;
  for (std::size_t step = 1; step <= farthest; ++step) {
    for (const std::size_t other : {at - step, at + step}) {
      if (other < turns.size() && turns[other].speaker != turns[at].speaker &&
          attendance.is_in_view(turns[other].speaker, middle_of(turns[at].span)))
        return turns[other].speaker;
    }
  }
  return std::nullopt;
}

std::optional<SpokenTurn> turn_of(const Cue& cue, Id<Actor> speaker, const Attendance& attendance) {
  const auto& speech = std::get<SpeechAction>(cue.action);
  SpokenTurn turn{.span = {cue.start, cue.end},
                  .cut = time_of(cue, Point::ready) - cut_before_words,
                  .speaker = speaker,
                  .pauses = pauses_of(cue, speech)};
  const Time midway = middle_of(turn.span);
  std::vector<Id<Actor>> hearers =
      speech.listeners.empty() ? attendance.in_view_at(midway) : speech.listeners;
  std::erase_if(hearers,
                [&](Id<Actor> each) { return each == speaker || !attendance.is_in_view(each, midway); });
  if (!attendance.is_in_view(speaker, midway)) {
    if (hearers.size() != 1) return std::nullopt;
    turn.speaker = hearers.front();
    return turn;
  }
  turn.is_to_camera = speech.is_to_camera;
  turn.to_several = hearers.size() > 1;
  if (!turn.is_to_camera && !hearers.empty() && (!turn.to_several || !speech.listeners.empty()))
    turn.partner = hearers.front();
  return turn;
}

}  // namespace

std::vector<SpokenTurn> spoken_turns(const Program& program, const Attendance& attendance) {
  std::vector<SpokenTurn> turns;
  for (const Id<Actor> actor : cast_of(program)) {
    for (const Cue& cue : program.actors[actor.index].cues) {
      if (!std::holds_alternative<SpeechAction>(cue.action) || cue.end <= cue.start) continue;
      if (std::optional<SpokenTurn> turn = turn_of(cue, actor, attendance)) turns.push_back(std::move(*turn));
    }
  }
  std::ranges::stable_sort(turns, {}, &SpokenTurn::cut);
  for (std::size_t i = 0; i < turns.size(); ++i) {
    if (!turns[i].partner && turns[i].to_several && !turns[i].is_to_camera)
      turns[i].partner = neighbour_in_talk(turns, i, attendance);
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

std::optional<Id<Actor>> partner_within(const Program& program, const Attendance& attendance,
                                        const std::vector<SpokenTurn>& turns, Id<Actor> actor,
                                        const Interval& span) {
  std::optional<Id<Actor>> partner;
  Time longest{};
  for (const SpokenTurn* turn : turns_within(turns, span)) {
    const Time length = std::min(turn->span.end, span.end) - std::max(turn->span.start, span.start);
    const std::optional<Id<Actor>> other = turn->speaker == actor ? turn->partner : turn->speaker;
    if (!other || length <= longest || !attendance.is_in_view(*other, middle_of(span))) continue;
    longest = length;
    partner = other;
  }
  if (partner) return partner;
  const auto distance_to = [&](Id<Actor> other) {
    return (program.actors[other.index].start.position - program.actors[actor.index].start.position).norm();
  };
  for (const Id<Actor> other : attendance.in_view_at(middle_of(span))) {
    if (other != actor && (!partner || distance_to(other) < distance_to(*partner))) partner = other;
  }
  return partner;
}

}  // namespace troupe
