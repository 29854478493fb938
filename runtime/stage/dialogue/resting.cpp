#include "runtime/stage/dialogue/acting.h"

namespace troupe::dialogue {
namespace {

using std::chrono::milliseconds;

struct Resting {
  Interval first{milliseconds(0), milliseconds(2500)};  ///< Before the first posture of a free stretch.
  Interval between{milliseconds(2500), milliseconds(6000)};
  Interval lasts{milliseconds(9000), milliseconds(20000)};
  Time shortest = milliseconds(4500);
  Time shortest_wait = milliseconds(8000);
  Time before_speaking = milliseconds(700);  ///< The hands are free again by then.
  Time past_the_end = milliseconds(3000);    ///< Nobody lets go just because the performance ends.
  double speed = 0.8;
};

constexpr Resting resting;

}  // namespace

void direct_resting(Participant& participant) {
  const Conversation& talk = participant.talk;
  const DialogueRule* rest = talk.rules.find(participant.language, Occasion::rest);
  const DialogueRule* wait = talk.rules.find(participant.language, Occasion::wait);
  Dice dice(participant.stream("resting"));
  Chooser chooser(participant, "resting choices");
  const Time end = talk.program.duration + resting.past_the_end;
  for (const Interval& free : participant.authored.stance.gaps_in({Time(), end}, resting.shortest)) {
    Time start = free.start + dice.between(resting.first);
    while (start + resting.shortest <= free.end) {
      Interval span{start, start + dice.between(resting.lasts)};
      if (span.end + resting.shortest > free.end) span.end = free.end;
      // Folded arms cannot gesture, so they are for a stretch in which the actor is silent.
      const std::vector<Interval> silent =
          participant.speaking.gaps_in({start - resting.before_speaking, span.end}, resting.shortest_wait);
      const bool waits =
          wait != nullptr && !silent.empty() && silent.front().start < start && dice.chance(wait->chance);
      if (waits && silent.front().end < span.end) span.end = silent.front().end - resting.before_speaking;
      const DialogueRule* rule = waits ? wait : rest;
      const bool rests =
          rule != nullptr && dice.chance((waits ? 1 : rule->chance) * participant.dial(Automatic::idle));
      if (const RuleMove* move = rests ? chooser.gesture(*rule) : nullptr) {
        PostureAction posture{{*move->gesture,
                               dice.chance(0.5F) ? Hands::left : Hands::right,
                               {.speed = resting.speed, .extent = move->size},
                               Time()}};
        const auto cue_of = [&] {
          return participant.cue_for(Channel::stance, posture, Point::start, start,
                                     std::string(occasion_names[rule->occasion]));
        };
        posture.hold = span.end - cue_of().end;
        if (*posture.hold > Time() && participant.may_make(cue_of())) participant.cues.push_back(cue_of());
        start = span.end;
      }
      start += dice.between(resting.between);
    }
  }
}

}  // namespace troupe::dialogue
