#include "runtime/stage/dialogue/acting.h"

namespace troupe::dialogue {
namespace {

using std::chrono::milliseconds;

struct Resting {
  Interval first{milliseconds(0), milliseconds(900)};  ///< Before the first posture of a free stretch.
  Interval lasts{milliseconds(9000), milliseconds(20000)};
  Time shortest = milliseconds(2500);
  Time shortest_stretch = milliseconds(4500);
  Time shortest_wait = milliseconds(8000);
  Time before_speaking = milliseconds(1500);  ///< The arms begin to unfold by then.
  Time past_the_end = milliseconds(3000);     ///< Nobody lets go just because the performance ends.
  Time sampling = milliseconds(250);
  Time foresight = milliseconds(700);  ///< The hands set out so long before a feeling has come.
  Time handover = milliseconds(1200);  ///< One posture stays until the next has the hands.
  double speed = 0.8;
};

constexpr Resting resting;

class Rester {
 public:
  explicit Rester(Participant& participant)
      : self_(participant), dice_(participant.stream("resting")), chooser_(participant, "resting choices") {}

  void fill(const Interval& free) {
    for (Time start = free.start + dice_.between(resting.first); start + resting.shortest <= free.end;) {
      Interval span{start, start + dice_.between(resting.lasts)};
      if (span.end + resting.shortest_stretch > free.end) span.end = free.end;
      const DialogueRule* felt = rule_of_feeling(start);
      for (Time time = start + resting.shortest; time + resting.shortest < span.end;
           time += resting.sampling) {
        if (rule_of_feeling(time) != felt) span.end = time;
      }
      const DialogueRule* rule = felt != nullptr ? felt : rule_at_ease(span);
      const float chance = rule == nullptr ? 0 : rule->occasion == Occasion::wait ? 1 : rule->chance;
      if (dice_.chance(chance * self_.dial(Automatic::idle)) && rule != nullptr) hold(*rule, span, free.end);
      start = span.end;
    }
  }

 private:
  const DialogueRule* rule_of_feeling(Time time) const {
    return self_.rule_for(Occasion::hold, self_.feeling_at(time + resting.foresight));
  }

  /// Folded arms cannot gesture, so they are for a stretch in which the actor is silent.
  const DialogueRule* rule_at_ease(Interval& span) {
    const DialogueRule* wait = self_.talk.rules.find(self_.language, Occasion::wait);
    const std::vector<Interval> silent = self_.speaking.gaps_in(span, resting.shortest_wait);
    if (wait == nullptr || silent.empty() || silent.front().start > span.start || !dice_.chance(wait->chance))
      return self_.talk.rules.find(self_.language, Occasion::rest);
    span.end = silent.front().end - resting.before_speaking;
    return wait;
  }

  void hold(const DialogueRule& rule, const Interval& span, Time latest) {
    const RuleMove* move = chooser_.gesture(rule);
    if (move == nullptr) return;
    PostureAction posture{{*move->gesture,
                           dice_.chance(0.5F) ? Hands::left : Hands::right,
                           {.speed = resting.speed, .extent = move->size},
                           Time()}};
    const auto cue_of = [&] {
      return self_.cue_for(Channel::stance, posture, Point::start, span.start,
                           std::string(occasion_names[rule.occasion]));
    };
    const Cue brief = cue_of();
    const Time staying = rule.occasion == Occasion::wait ? Time() : resting.handover;
    posture.hold = std::min(span.end + staying - time_of(brief, Point::relax), latest - brief.end);
    Cue cue = cue_of();
    if (*posture.hold <= Time() || !self_.may_make(cue)) return;
    relay_.pass_to(cue);
    self_.cues.push_back(std::move(cue));
  }

  Participant& self_;
  Dice dice_;
  Chooser chooser_;
  Relay relay_;
};

}  // namespace

void direct_resting(Participant& participant) {
  Rester rester(participant);
  const Time end = participant.talk.program.duration + resting.past_the_end;
  for (const Interval& free : participant.authored.stance.gaps_in({Time(), end}, resting.shortest_stretch))
    rester.fill(free);
}

}  // namespace troupe::dialogue
