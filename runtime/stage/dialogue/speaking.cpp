#include "runtime/stage/dialogue/acting.h"

namespace troupe::dialogue {
namespace {

using std::chrono::milliseconds;

struct Speaking {
  Time meaning_room =
      milliseconds(1150);  ///< No other stroke of the hands comes as near to one with a meaning.
  Time beat_room = milliseconds(800);
  Time same_rule_room = milliseconds(4000);
  Time least_stroke = milliseconds(200);  ///< After it, the next gesture may set out.
  Time bridged = milliseconds(1100);      ///< The hand waits this long in the air for the next gesture.
  Time lingering = milliseconds(700);     ///< And this long for the end of its phrase.
  double most_haste = 1.3;
  double priority_step = 1e-6;  ///< Lets a gesture take the hand over from the one before.
  float left_handed = 0.12F;
  float other_hand = 0.25F;  ///< How often a run of gestures is made with it.
  float least_energy = 0.65F;
  float ahead = radians(20);  ///< Beyond it the addressee is at the side.
  float behind = radians(105);
  Time face_onset = milliseconds(200);
  Time face_lasts = milliseconds(350);
  float accent_face = 0.4F;  ///< How often an accent has one.
};

constexpr Speaking speaking;

/// A wish to move on a word.
struct Impulse {
  const Line* line;
  const Word* word;
  const DialogueRule* rule;
  float urge;  ///< The stronger of two that are too close is made.
  std::string reason;
};

const Word* strongest(std::span<const Word> words) {
  return &*std::ranges::max_element(words, {}, &Word::stress);
}

std::string reason_for(Occasion occasion, const std::string& key) {
  return std::string(occasion_names[occasion]) + " '" + key + "'";
}

class Speaker {
 public:
  explicit Speaker(Participant& participant)
      : self_(participant),
        library_(participant.talk.program.library),
        dice_(participant.stream("speaking moves")) {
    Dice style(self_.stream("style"));
    usual_hand_ = style.chance(speaking.left_handed) ? Hands::left : Hands::right;
    energy_ = style.between(speaking.least_energy, 1);
    extent_ = style.between(0.85F, 1.05F) * static_cast<float>(self_.style().gesture_extent);
    speed_ = style.between(0.85F, 1) * static_cast<float>(self_.style().gesture_speed);
  }

  void run() {
    Dice meanings(self_.stream("meanings"));
    Dice beats(self_.stream("beats"));
    for (const Line& line : self_.talk.lines) {
      if (line.speaker != self_.index) continue;
      find_meanings(line, meanings);
      find_beats(line, beats);
    }
    thin_out();
    Chooser hands(self_, "hand choices");
    for (const Impulse& impulse : impulses_) {
      if (impulse.rule->occasion != Occasion::accent) make(impulse, hands);
    }
    // Accents take the time that movements with a meaning leave to the head.
    Chooser accents(self_, "accent choices");
    for (const Impulse& impulse : impulses_) {
      if (impulse.rule->occasion == Occasion::accent) make(impulse, accents);
    }
    settle_holds();
  }

 private:
  struct Stroke {
    Cue cue;
    Time phrase_end;
  };

  void find_meanings(const Line& line, Dice& dice) {
    const Rulebook& rules = self_.talk.rules;
    const auto wish = [&](const DialogueRule* rule, const Word* word, const std::string& key) {
      if (rule == nullptr || !dice.chance(rule->chance * self_.dial(Automatic::gestures))) return;
      // A rule that nearly always applies is for a word that matters more than I or you.
      impulses_.push_back(
          {&line, word, rule, 2 + rule->chance + 0.25F * dice.roll(), reason_for(rule->occasion, key)});
    };
    const std::span<const Word> words = line.words;
    if (!words.empty() && !line.act.empty())
      wish(rules.find(line.language, Occasion::act, line.act), strongest(words), line.act);
    for (std::size_t i = 0; i < words.size();) {
      WordMatch match = rules.match(line.language, Occasion::word, words.subspan(i));
      if (words[i].opens_phrase) {
        WordMatch opening = rules.match(line.language, Occasion::opening, words.subspan(i));
        if (opening.length >= match.length) match = std::move(opening);
      }
      if (match.rule != nullptr) wish(match.rule, strongest(words.subspan(i, match.length)), match.key);
      i += std::max<std::size_t>(match.length, 1);
    }
    for (std::size_t first = 0, last = 0; last < words.size(); ++last) {
      if (!words[last].closes_sentence) continue;
      const Word* peak = strongest(words.subspan(first, last + 1 - first));
      if (peak->in_question) wish(rules.find(line.language, Occasion::question), peak, peak->text);
      first = last + 1;
    }
  }

  void find_beats(const Line& line, Dice& dice) {
    constexpr float emphasis_weight = 10;
    for (const Occasion occasion : {Occasion::beat, Occasion::accent}) {
      const DialogueRule* rule = self_.talk.rules.find(line.language, occasion);
      if (rule == nullptr) continue;
      const float rate =
          rule->chance * self_.dial(Automatic::beats) * (occasion == Occasion::beat ? energy_ : 1);
      for (const Word& word : line.words) {
        // An emphasis is the author's, so it is not left to chance, and outweighs what the words suggest.
        if (dice.chance(rate * word.stress) || (word.is_emphasised && rate > 0))
          impulses_.push_back({&line, &word, rule, word.is_emphasised ? emphasis_weight : word.stress,
                               reason_for(occasion, word.text)});
      }
    }
  }

  bool needs_hands(const DialogueRule& rule) const {
    return std::ranges::any_of(rule.moves, [&](const RuleMove& move) {
      return move.gesture && uses_hands(library_.gestures[*move.gesture]);
    });
  }

  /// Keeps the strongest impulses that leave each other room, in the order of time.
  void thin_out() {
    std::ranges::stable_sort(impulses_, std::greater(), &Impulse::urge);
    Spans hands;
    Spans head;
    std::map<const DialogueRule*, Spans> used;
    std::vector<Impulse> kept;
    for (Impulse& impulse : impulses_) {
      const Time time = impulse.word->start;
      const bool means =
          impulse.rule->occasion != Occasion::beat && impulse.rule->occasion != Occasion::accent;
      const bool manual = needs_hands(*impulse.rule);
      Spans& taken = manual ? hands : head;
      if (taken.overlaps({time, time + Time(1)}) || used[impulse.rule].overlaps({time, time + Time(1)}))
        continue;
      const Time room = means && manual ? speaking.meaning_room : speaking.beat_room;
      taken.add({time - room, time + room});
      if (means) used[impulse.rule].add({time - speaking.same_rule_room, time + speaking.same_rule_room});
      kept.push_back(std::move(impulse));
    }
    std::ranges::stable_sort(kept, {}, [](const Impulse& impulse) { return impulse.word->start; });
    impulses_ = std::move(kept);
  }

  /// Toward the middle of those who are addressed.
  float bearing_of(const Impulse& impulse) const {
    const std::vector<std::size_t>& addressees = impulse.line->addressees;
    Vector2 sum = Vector2::Zero();
    for (const std::size_t other : addressees)
      sum += turned({0, 1}, self_.talk.bearing(self_.index, other, impulse.word->start));
    return addressees.empty() ? self_.talk.bearing(self_.index, std::nullopt, impulse.word->start)
                              : heading_of(sum);
  }

  void make(const Impulse& impulse, Chooser& chooser) {
    const Time time = impulse.word->start;
    const float bearing = bearing_of(impulse);
    const MoveAim aim = std::abs(bearing) < speaking.ahead    ? MoveAim::ahead
                        : std::abs(bearing) < speaking.behind ? MoveAim::side
                                                              : MoveAim::any;
    if (const RuleMove* move = chooser.gesture(*impulse.rule, aim)) {
      if (uses_hands(library_.gestures[*move->gesture])) {
        move_hands(impulse, *move, bearing > 0 ? Hands::left : Hands::right);
      } else {
        self_.move_head(*move, time, dice_, impulse.reason);
      }
    }
    const RuleMove* face = chooser.face(*impulse.rule);
    const bool accents = impulse.rule->occasion == Occasion::accent;
    if (face == nullptr || (accents && !dice_.chance(speaking.accent_face))) return;
    const Time end = std::max(time + speaking.face_lasts, accents ? time : impulse.word->end);
    self_.show_face(*face->face, face->size * self_.dial(Automatic::faces), {time, end}, speaking.face_onset,
                    impulse.reason);
  }

  void move_hands(const Impulse& impulse, const RuleMove& move, Hands nearer) {
    const Time time = impulse.word->start;
    const Cue* before = strokes_.empty() ? nullptr : &strokes_.back().cue;
    const auto other = [](Hands hand) { return hand == Hands::left ? Hands::right : Hands::left; };
    GestureAction action{*move.gesture, dice_.chance(speaking.other_hand) ? other(usual_hand_) : usual_hand_};
    // A hand that is still in the air goes on.
    if (before != nullptr && time < before->end + speaking.bridged)
      action.hands = as_gesture(before->action)->hands;
    if (move.aim == MoveAim::side) action.hands = nearer;
    action.manner = {.speed = speed_ * dice_.between(0.95F, 1.05F),
                     .extent = move.size * extent_ * dice_.between(0.88F, 1.12F),
                     .fluidity = std::min(1.0F, 0.65F * static_cast<float>(self_.style().gesture_fluidity)),
                     .repeats = move.repeats};
    const auto cue_of = [&] {
      return self_.cue_for(Channel::hands, action, Point::stroke, time, impulse.reason);
    };
    const Time earliest =
        before != nullptr ? time_of(*before, Point::stroke) + speaking.least_stroke : milliseconds(1);
    const double haste = to_seconds(time - cue_of().start) / std::max(to_seconds(time - earliest), 0.01);
    action.manner.speed *= std::max(haste, 1.0);
    if (action.manner.speed > speaking.most_haste * self_.style().gesture_speed) return;
    if (!self_.may_make(cue_of()) && move.aim != MoveAim::side) action.hands = other(action.hands);
    if (self_.may_make(cue_of())) strokes_.push_back({cue_of(), impulse.word->phrase_end});
  }

  /// Each hand stays where its stroke ended until the next gesture has it, or until its phrase is over.
  void settle_holds() {
    Time covered = Time::min();
    double priority = 0;
    for (auto stroke = strokes_.begin(); stroke != strokes_.end(); ++stroke) {
      Cue& cue = stroke->cue;
      const Time relax = time_of(cue, Point::relax);
      const Cue* next = stroke + 1 != strokes_.end() ? &stroke[1].cue : nullptr;
      const Time until = next != nullptr && next->start < relax + speaking.bridged
                             ? time_of(*next, Point::ready)
                             : std::clamp(stroke->phrase_end, relax, relax + speaking.lingering);
      GestureAction action = *as_gesture(cue.action);
      const Gesture& gesture = library_.gestures[action.gesture];
      // A sign that is held for longer than it was made to be looks frozen.
      const bool is_sign = gesture.category == "greeting" || gesture.category == "emblem";
      const Time longer = (is_sign ? std::min(until, relax) : until) - relax;
      action.hold = std::max(scaled(gesture.hold, 1 / action.manner.speed) + longer, Time());
      Cue held = self_.cue_for(Channel::hands, action, Point::start, cue.start, cue.reason.rule);
      if (self_.may_make(held)) cue = std::move(held);
      if (cue.start < covered) cue.priority = std::max(cue.priority, priority + speaking.priority_step);
      priority = cue.priority;
      covered = std::max(covered, cue.end);
      self_.cues.push_back(std::move(cue));
    }
  }

  Participant& self_;
  const Library& library_;
  Dice dice_;
  Hands usual_hand_;
  float energy_;
  float extent_;
  float speed_;
  std::vector<Impulse> impulses_;
  std::vector<Stroke> strokes_;
};

}  // namespace

void direct_speaking(Participant& participant) { Speaker(participant).run(); }

}  // namespace troupe::dialogue
