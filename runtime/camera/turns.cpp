#include "runtime/camera/turns.h"

#include <set>

#include "runtime/camera/addressing.h"
#include "runtime/camera/feeling.h"
#include "runtime/program/cast.h"
#include "runtime/program/gathering_cues.h"

namespace troupe {
namespace {

struct Following {
  Time cut_before_words = std::chrono::milliseconds(200);
  Time same_exchange = std::chrono::seconds(3);
  Time with_one_circle = std::chrono::seconds(10);  ///< After this the camera goes to another, if it can.
  float standing_by = 1.8F;                         ///< Metres.
  std::size_t looking_ahead = 32;                   ///< Turns.
};

constexpr Following following;

std::vector<Time> pauses_of(const Cue& cue, const SpeechAction& speech) {
  const std::vector<TimedWord>& words = speech.timing.words;
  std::vector<Time> pauses;
  for (std::size_t i = 1; i < words.size(); ++i) {
    const TimedWord& word = words[i - 1];
    const bool is_marked =
        speech.request && speech.request->text.find_first_of(".,;:!?", word.offset) < words[i].offset;
    if (is_marked || words[i].start - word.end > following.cut_before_words)
      pauses.push_back(cue.start + (word.end + words[i].start) / 2);
  }
  return pauses;
}

Time middle_of(const Interval& span) { return (span.start + span.end) / 2; }

/// The next to speak comes first, since a speaker ends by looking at that one.
std::optional<Id<Actor>> neighbour_in_talk(const std::vector<SpokenTurn>& turns, std::size_t at,
                                           const Attendance& attendance) {
  constexpr std::size_t farthest = 8;
  for (std::size_t step = 1; step <= farthest; ++step) {
    for (const std::size_t other : {at + step, at - step}) {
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
                  .cut = time_of(cue, Point::ready) - following.cut_before_words,
                  .speaker = speaker,
                  .is_automatic = is_automatic(cue),
                  .pauses = pauses_of(cue, speech)};
  const Time midway = middle_of(turn.span);
  std::vector<Id<Actor>> hearers =
      speech.listeners.empty() ? attendance.in_view_at(midway) : speech.listeners;
  std::erase_if(hearers,
                [&](Id<Actor> each) { return each == speaker || !attendance.is_in_view(each, midway); });
  if (!attendance.is_in_view(speaker, midway)) {
    if (hearers.size() != 1) return std::nullopt;
    turn.speaker = hearers.front();
    turn.is_voice_off = true;
    return turn;
  }
  // One who is alone speaks to the viewer.
  turn.is_to_camera = speech.is_to_camera || (hearers.empty() && speech.listeners.empty());
  if (!hearers.empty() && (hearers.size() == 1 || !speech.listeners.empty())) turn.partner = hearers.front();
  turn.is_private =
      hearers.size() == 1 && std::ranges::none_of(attendance.in_view_at(midway), [&](Id<Actor> other) {
        return other != speaker && other != hearers.front() &&
               (attendance.position(other, midway) - attendance.position(speaker, midway)).norm() <
                   following.standing_by;
      });
  turn.hearers = std::move(hearers);
  return turn;
}

/// One who is alone may be talking with a voice from off the stage.
void note_calls(std::vector<SpokenTurn>& turns, const std::set<Time>& asides) {
  bool is_in_call = false;
  for (std::size_t i = 0; i < turns.size(); ++i) {
    const auto is_near = [&](std::size_t other) {
      return other < turns.size() &&
             std::max(turns[other].span.start - turns[i].span.end,
                      turns[i].span.start - turns[other].span.end) < following.same_exchange;
    };
    is_in_call = turns[i].is_voice_off ||
                 (!asides.contains(turns[i].span.start) &&
                  ((is_in_call && is_near(i - 1)) || (is_near(i + 1) && turns[i + 1].is_voice_off)));
    if (is_in_call) turns[i].is_to_camera = false;
  }
}

/// Stays with one circle until it falls silent or has had its time.
std::vector<SpokenTurn> of_one_circle_at_a_time(const std::vector<SpokenTurn>& turns) {
  std::vector<SpokenTurn> followed;
  std::set<Id<Actor>> circle;
  Time since{};
  Time until{};
  const auto belongs = [&](const SpokenTurn& turn) {
    return circle.contains(turn.speaker) || (turn.partner && circle.contains(*turn.partner));
  };
  for (std::size_t i = 0; i < turns.size(); ++i) {
    const SpokenTurn& turn = turns[i];
    const bool is_elsewhere = turn.is_automatic && !followed.empty() && !belongs(turn);
    if (is_elsewhere) {
      const auto later = std::span(turns).subspan(i, std::min(following.looking_ahead, turns.size() - i));
      const auto next = std::ranges::find_if(later, belongs);
      const bool goes_on = next != later.end() && next->cut < turn.span.end;
      if (turn.span.start < until || (goes_on && turn.cut - since < following.with_one_circle)) continue;
    }
    if (is_elsewhere || followed.empty()) since = turn.cut;
    circle = {turn.hearers.begin(), turn.hearers.end()};
    circle.insert(turn.speaker);
    until = std::max(until, turn.span.end);
    followed.emplace_back(turn).changes_circle = is_elsewhere;
  }
  return followed;
}

}  // namespace

std::vector<SpokenTurn> spoken_turns(const Program& program, const Attendance& attendance) {
  std::vector<SpokenTurn> turns;
  const Foreground foreground(program);
  std::set<Time> asides;  // The starts of the turns that are written to the viewer.
  for (const Id<Actor> actor : cast_of(program)) {
    const Feelings feelings(program.actors[actor.index], program.library);
    const Addressing addressing(program.actors[actor.index]);
    for (const Cue& cue : program.actors[actor.index].cues) {
      if (!std::holds_alternative<SpeechAction>(cue.action) || cue.end <= cue.start || foreground.drowns(cue))
        continue;
      std::optional<SpokenTurn> turn = turn_of(cue, actor, attendance);
      if (!turn) continue;
      turn->feeling = feelings.in_speech(cue);
      if (!turn->is_voice_off && 2 * addressing.within(turn->span) > cue.end - cue.start) {
        asides.insert(cue.start);
        turn->is_to_camera = true;
        turn->partner.reset();
      }
      turns.push_back(std::move(*turn));
    }
  }
  std::ranges::stable_sort(turns, {}, &SpokenTurn::cut);
  note_calls(turns, asides);
  for (std::size_t i = 0; i < turns.size(); ++i) {
    if (!turns[i].partner && turns[i].hearers.size() > 1 && !turns[i].is_to_camera)
      turns[i].partner = neighbour_in_talk(turns, i, attendance);
  }
  return of_one_circle_at_a_time(turns);
}

std::vector<const SpokenTurn*> turns_within(const std::vector<SpokenTurn>& turns, const Interval& span) {
  std::vector<const SpokenTurn*> found;
  for (const SpokenTurn& turn : turns) {
    if (turn.span.start < span.end && turn.span.end > span.start) found.push_back(&turn);
  }
  return found;
}

std::optional<Id<Actor>> partner_within(const Attendance& attendance, const std::vector<SpokenTurn>& turns,
                                        Id<Actor> actor, const Interval& span) {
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
    return (attendance.position(other, span.start) - attendance.position(actor, span.start)).norm();
  };
  for (const Id<Actor> other : attendance.in_view_at(middle_of(span))) {
    if (other != actor && (!partner || distance_to(other) < distance_to(*partner))) partner = other;
  }
  return partner;
}

}  // namespace troupe
