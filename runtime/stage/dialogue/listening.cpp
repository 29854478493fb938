#include "runtime/motion/posture.h"
#include "runtime/stage/dialogue/acting.h"

namespace troupe::dialogue {
namespace {

using std::chrono::milliseconds;

struct Listening {
  Interval nod_delay{milliseconds(80), milliseconds(380)};  ///< From the end of a phrase to the stroke.
  Time nod_room = milliseconds(1800);
  Time own_turn = milliseconds(350);  ///< Nobody nods so shortly before speaking.
  float bystander = 0.55F;            ///< Of an addressee's nods.
  float friendly_nods = 0.6F;         ///< The gain at a friendliness of 1.
  float too_angry = 0.3F;             ///< The hostility from which nobody nods.
  Interval following_room{milliseconds(800), milliseconds(1400)};
  Time following_delay = milliseconds(900);  ///< From a word to the end of the movement that it draws.
};

constexpr Listening listening;

class Listener {
 public:
  explicit Listener(Participant& participant)
      : self_(participant),
        nod_dice_(participant.stream("nods")),
        following_dice_(participant.stream("following")),
        nods_(participant, "nod choices"),
        followings_(participant, "following choices"),
        size_(following_dice_.between(0.8F, 1.05F)) {}

  void answer(const Line& line) {
    const float involvement = line.addresses(self_.index) ? 1 : listening.bystander;
    const Rulebook& rules = self_.talk.rules;
    // How the line is meant decides the answer to it, in place of a plain nod.
    std::string manner = line.act;
    const DialogueRule* answer = rules.find(line.language, Occasion::hear, manner);
    for (const ShownEmotion& emotion : line.emotions) {
      if (answer == nullptr)
        std::tie(answer, manner) = std::pair(self_.talk.rule_for_hearing(line, emotion), emotion.name);
    }
    if (answer != nullptr &&
        std::ranges::none_of(answer->moves, [](const RuleMove& move) { return move.gesture.has_value(); }))
      answer = nullptr;
    for (const Word& word : line.words) {
      if (!word.closes_phrase || (word.opens_phrase && !word.closes_sentence)) continue;
      if (word.in_question) {
        if (word.closes_sentence) nod(rules.find(line.language, Occasion::asked), word, involvement, "asked");
      } else if (answer != nullptr) {
        nod(answer, word, involvement, "hear '" + manner + "'");
      } else if (temper_of(self_.feeling_at(word.end).scores).hostility < listening.too_angry) {
        nod(rules.find(line.language, Occasion::nod), word, involvement, "nod '" + word.text + "'");
      }
    }
  }

  /// Each full word that comes after a little while draws the head and trunk to a new rest.
  void follow(const Line& line) {
    const DialogueRule* rule = self_.talk.rules.find(line.language, Occasion::follow);
    if (rule == nullptr) return;
    for (const Word& word : line.words) {
      if ((word.stress == 0 && !word.opens_phrase) || word.start < next_following_) continue;
      next_following_ = word.start + following_dice_.between(listening.following_room);
      const RuleMove* move = followings_.gesture(*rule);
      if (move == nullptr || !following_dice_.chance(rule->chance * self_.dial(Automatic::nods))) continue;
      const GestureAction action{*move->gesture,
                                 following_dice_.chance(0.5F) ? Hands::left : Hands::right,
                                 {.speed = following_dice_.between(0.85F, 1.15F),
                                  .extent = move->size * size_ * following_dice_.between(0.75F, 1.25F)}};
      const Time stroke = word.start + listening.following_delay;
      Cue cue =
          self_.cue_for(Channel::following, action, Point::stroke, stroke, "follow '" + word.text + "'");
      if (!self_.may_make(cue) || self_.authored.underlaid.overlaps({cue.start, cue.end}) ||
          self_.speaking.overlaps({word.start, word.end}))
        continue;
      relay_.pass_to(cue);
      self_.cues.push_back(std::move(cue));
    }
  }

 private:
  void nod(const DialogueRule* rule, const Word& word, float involvement, std::string reason) {
    if (rule == nullptr) return;
    const Time stroke = word.end + nod_dice_.between(listening.nod_delay);
    const float rate = std::min(
        rule->chance * involvement * (1 + listening.friendly_nods * self_.actor.manner.friendliness), 1.0F);
    if (!nod_dice_.chance(rate * self_.dial(Automatic::nods)) || stroke < next_nod_ ||
        self_.speaking.overlaps({word.start, stroke + listening.own_turn})) {
      return;
    }
    const RuleMove* move = nods_.gesture(*rule);
    if (move == nullptr) return;
    self_.move_head(*move, stroke, nod_dice_, std::move(reason));
    next_nod_ = stroke + listening.nod_room;
  }

  Participant& self_;
  Dice nod_dice_;
  Dice following_dice_;
  Chooser nods_;
  Chooser followings_;
  float size_;
  Relay relay_;
  Time next_nod_{};
  Time next_following_{};
};

}  // namespace

void direct_listening(Participant& participant) {
  Listener listener(participant);
  for (const Line& line : participant.talk.lines) {
    if (!participant.talk.hears(participant.index, line)) continue;
    listener.answer(line);
    listener.follow(line);
  }
}

}  // namespace troupe::dialogue
