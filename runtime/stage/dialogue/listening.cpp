#include "runtime/stage/dialogue/acting.h"

namespace troupe::dialogue {
namespace {

using std::chrono::milliseconds;

struct Listening {
  Interval nod_delay{milliseconds(80), milliseconds(380)};  ///< From the end of a phrase to the stroke.
  Time nod_room = milliseconds(1800);
  Time own_turn = milliseconds(350);  ///< Nobody nods so shortly before speaking.
  float bystander = 0.55F;            ///< Of an addressee's nods and faces.
  float friendly_nods = 0.6F;         ///< The gain at a friendliness of 1.
  float friendly_faces = 0.4F;
  Interval reaction_delay{milliseconds(700), milliseconds(1200)};
  Interval reaction_stays{milliseconds(300), milliseconds(900)};
  Time reaction_onset = milliseconds(450);
  float neutral = -0.25F;  ///< The friendliness at which the face is blank.
  Time manner_onset = milliseconds(600);
  Interval manner_lasts{milliseconds(4000), milliseconds(8000)};
  Time manner_reach = milliseconds(10000);  ///< Before and after a line.
};

constexpr Listening listening;

class Listener {
 public:
  explicit Listener(Participant& participant)
      : self_(participant),
        friendliness_(participant.actor.manner.friendliness),
        nod_dice_(participant.stream("nods")),
        face_dice_(participant.stream("faces")),
        nods_(participant, "nod choices"),
        faces_(participant, "face choices") {}

  void follow(const Line& line) {
    const float involvement = line.addresses(self_.index) ? 1 : listening.bystander;
    const Rulebook& rules = self_.talk.rules;
    // How the line is meant decides the answer to it, in place of a plain nod.
    std::string manner = line.act;
    const DialogueRule* answer = rules.find(line.language, Occasion::hear, manner);
    if (answer != nullptr) react(*answer, line.span, involvement, manner);
    for (const ShownEmotion& emotion : line.emotions) {
      const DialogueRule* rule = rules.find(line.language, Occasion::hear, emotion.name);
      if (rule == nullptr) continue;
      react(*rule, emotion.span, involvement, emotion.name);
      if (answer == nullptr) std::tie(answer, manner) = std::pair(rule, emotion.name);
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
      } else {
        nod(rules.find(line.language, Occasion::nod), word, involvement, "nod '" + word.text + "'");
      }
    }
  }

  /// The face of the actor's friendliness, wherever it shows no reaction.
  void wear_friendliness(const Interval& span) {
    const bool friendly = friendliness_ >= listening.neutral;
    const Occasion occasion = friendly ? Occasion::friendly : Occasion::unfriendly;
    const DialogueRule* rule = self_.talk.rules.find(self_.language, occasion);
    if (rule == nullptr) return;
    const float level = (friendliness_ - listening.neutral) / ((friendly ? 1.0F : -1.0F) - listening.neutral);
    for (const Interval& free : reacting_.gaps_in(span, 2 * listening.manner_onset)) {
      for (Time start = free.start; start < free.end;) {
        Time end = start + face_dice_.between(listening.manner_lasts);
        if (end + listening.manner_lasts.start > free.end) end = free.end;
        if (const RuleMove* face = faces_.face(*rule); face != nullptr && face_dice_.chance(rule->chance)) {
          self_.show_face(*face->face,
                          face->size * level * face_dice_.between(0.7F, 1) * self_.dial(Automatic::faces),
                          {start + listening.manner_onset, end}, listening.manner_onset,
                          std::string(occasion_names[occasion]));
        }
        start = end;
      }
    }
  }

 private:
  void react(const DialogueRule& rule, const Interval& shown, float involvement, const std::string& key) {
    const Time start = shown.start + face_dice_.between(listening.reaction_delay);
    const Time end = std::max(start, shown.end) + face_dice_.between(listening.reaction_stays);
    const RuleMove* face = faces_.face(rule);
    if (face == nullptr) return;
    const float intensity = face->size * std::sqrt(involvement) *
                            (1 + listening.friendly_faces * friendliness_) * self_.dial(Automatic::faces);
    for (const Interval& free : reacting_.gaps_in({start, end}, listening.reaction_onset)) {
      self_.show_face(*face->face, intensity, free, listening.reaction_onset, "hear '" + key + "'");
      reacting_.add({free.start - listening.reaction_onset, free.end});
    }
  }

  void nod(const DialogueRule* rule, const Word& word, float involvement, std::string reason) {
    if (rule == nullptr) return;
    const Time stroke = word.end + nod_dice_.between(listening.nod_delay);
    const float rate =
        std::min(rule->chance * involvement * (1 + listening.friendly_nods * friendliness_), 1.0F);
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
  float friendliness_;
  Dice nod_dice_;
  Dice face_dice_;
  Chooser nods_;
  Chooser faces_;
  Spans reacting_;
  Time next_nod_{};
};

}  // namespace

void direct_listening(Participant& participant) {
  Listener listener(participant);
  std::vector<Interval> in_company;
  for (const Line& line : participant.talk.lines) {
    const bool hears = participant.talk.hears(participant.index, line);
    if (hears) listener.follow(line);
    if (!hears && line.speaker != participant.index) continue;
    const Time start = std::max(line.span.start - listening.manner_reach, Time());
    if (in_company.empty() || in_company.back().end < start) in_company.push_back({start, start});
    in_company.back().end = std::clamp(line.span.end + listening.manner_reach, in_company.back().end,
                                       std::max(participant.talk.program.duration, in_company.back().end));
  }
  for (const Interval& span : in_company) listener.wear_friendliness(span);
}

}  // namespace troupe::dialogue
