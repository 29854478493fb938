#include "runtime/motion/posture.h"
#include "runtime/stage/dialogue/acting.h"
#include "runtime/stage/dialogue/impulses.h"

namespace troupe::dialogue {
namespace {

using std::chrono::milliseconds;

struct Speaking {
  Time least_stroke = milliseconds(200);  ///< After it, the next gesture may set out.
  Time bridged = milliseconds(1400);      ///< The hand waits this long in the air for the next gesture.
  Time lingering = milliseconds(900);     ///< And this long for the end of its phrase.
  double most_haste = 1.4;
  float fluidity = 0.85F;
  float abruptness = 0.6F;  ///< Taken from it by hostility and dread.
  float left_handed = 0.12F;
  float other_hand = 0.25F;   ///< How often a run of gestures is made with it.
  float ahead = radians(20);  ///< Beyond it the addressee is at the side.
  float behind = radians(105);
  Time face_onset = milliseconds(200);
  Time face_lasts = milliseconds(350);
  float accent_face = 0.4F;  ///< How often an accent has one.
};

constexpr Speaking speaking;

class Speaker {
 public:
  explicit Speaker(Participant& participant)
      : self_(participant),
        library_(participant.talk.program.library),
        dice_(participant.stream("speaking moves")) {
    Dice style(self_.stream("style"));
    usual_hand_ = style.chance(speaking.left_handed) ? Hands::left : Hands::right;
    extent_ = style.between(0.85F, 1.05F) * static_cast<float>(self_.style().gesture_extent);
    speed_ = style.between(0.85F, 1) * static_cast<float>(self_.style().gesture_speed);
  }

  void run() {
    const std::vector<Impulse> impulses = impulses_of(self_);
    Chooser hands(self_, "hand choices");
    for (const Impulse& impulse : impulses) {
      if (impulse.rule->occasion != Occasion::accent) make(impulse, hands);
    }
    // Accents take the time that movements with a meaning leave to the head.
    Chooser accents(self_, "accent choices");
    for (const Impulse& impulse : impulses) {
      if (impulse.rule->occasion == Occasion::accent) make(impulse, accents);
    }
    settle_holds();
  }

 private:
  struct Stroke {
    Cue cue;
    const Word* word;
  };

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
    const std::size_t first = self_.cues.size();
    if (const RuleMove* move = chooser.gesture(*impulse.rule, aim)) {
      const std::size_t made = strokes_.size();
      if (uses_hands(library_.gestures[*move->gesture])) {
        move_hands(impulse, *move, bearing > 0 ? Hands::left : Hands::right);
      } else {
        self_.move_head(*move, time, dice_, impulse.reason);
      }
      // The hands vary their own gestures, whatever the head does between them.
      if (strokes_.size() == made && impulse.rule->occasion != Occasion::accent) chooser.take_back();
    }
    if (const RuleMove* face = chooser.face(*impulse.rule)) make_face(impulse, *face);
    for (Cue& cue : std::span(self_.cues).subspan(first)) bring_to(*impulse.word, cue);
  }

  static void bring_to(const Word& word, Cue& cue) {
    const Time by = std::max(word.heard_after, -cue.start);
    cue.start += by;
    cue.end += by;
  }

  void make_face(const Impulse& impulse, const RuleMove& face) {
    const Time time = impulse.word->start;
    const bool accents = impulse.rule->occasion == Occasion::accent;
    if (accents && !dice_.chance(speaking.accent_face)) return;
    if (self_.goes_against_feeling(*face.face, time)) return;
    const Time end = std::max(time + speaking.face_lasts, accents ? time : impulse.word->end);
    self_.show_face(*face.face, face.size * self_.dial(Automatic::faces), {time, end}, speaking.face_onset,
                    impulse.reason);
  }

  Expressivity manner_of(const RuleMove& move, Time time) {
    const social::Scores scores = self_.feeling_at(time).scores;
    const Temper temper = temper_of(scores);
    const float vigour = std::sqrt(vigour_of(scores));
    const social::Style style = self_.style();
    const float fluidity = speaking.fluidity - speaking.abruptness * (temper.hostility + temper.dread);
    const int usual_repeats = move.repeats.value_or(library_.gestures[*move.gesture].repeats);
    return {
        .speed = speed_ * vigour * dice_.between(0.95F, 1.05F),
        .extent = move.size * extent_ * std::sqrt(vigour) * dice_.between(0.88F, 1.12F),
        .fluidity = std::min(1.0F, fluidity * static_cast<float>(style.gesture_fluidity)),
        .repeats = std::clamp(static_cast<int>(std::lround(usual_repeats * style.gesture_repeats)), 1, 10)};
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
    action.manner = manner_of(move, time);
    const auto cue_of = [&] {
      return self_.cue_for(Channel::hands, action, Point::stroke, time, impulse.reason);
    };
    const Time earliest =
        before != nullptr ? time_of(*before, Point::stroke) + speaking.least_stroke : milliseconds(1);
    const double haste = to_seconds(time - cue_of().start) / std::max(to_seconds(time - earliest), 0.01);
    if (haste > speaking.most_haste) return;
    action.manner.speed *= std::max(haste, 1.0);
    if (!self_.may_make(cue_of()) && move.aim != MoveAim::side) action.hands = other(action.hands);
    if (self_.may_make(cue_of())) strokes_.push_back({cue_of(), impulse.word});
  }

  /// Each hand stays where its stroke ended until the next gesture has it, or until its phrase is over.
  void settle_holds() {
    Relay relay;
    for (auto stroke = strokes_.begin(); stroke != strokes_.end(); ++stroke) {
      Cue& cue = stroke->cue;
      const Time relax = time_of(cue, Point::relax);
      const Cue* next = stroke + 1 != strokes_.end() ? &stroke[1].cue : nullptr;
      Time until = next != nullptr && next->start < relax + speaking.bridged
                       ? time_of(*next, Point::ready)
                       : std::clamp(stroke->word->phrase_end, relax, relax + speaking.lingering);
      // The hand also waits for a gesture that the author wrote.
      const std::vector<Interval> free =
          self_.authored.strokes.gaps_in({cue.start, relax + speaking.bridged}, Time());
      if (free.front().end < std::max(until, relax + speaking.lingering))
        until = free.front().end - milliseconds(1);
      GestureAction action = *as_gesture(cue.action);
      const Gesture& gesture = library_.gestures[action.gesture];
      // A sign that is held for longer than it was made to be looks frozen.
      const bool is_sign = gesture.category == "greeting" || gesture.category == "emblem";
      const Time longer = (is_sign ? std::min(until, relax) : until) - relax;
      action.hold = std::max(scaled(gesture.hold, 1 / action.manner.speed) + longer, Time());
      Cue held = self_.cue_for(Channel::hands, action, Point::start, cue.start, cue.reason.rule);
      if (self_.may_make(held)) cue = std::move(held);
      bring_to(*stroke->word, cue);
      relay.pass_to(cue);
      self_.cues.push_back(std::move(cue));
    }
  }

  Participant& self_;
  const Library& library_;
  Dice dice_;
  Hands usual_hand_;
  float extent_;
  float speed_;
  std::vector<Stroke> strokes_;
};

}  // namespace

void direct_speaking(Participant& participant) { Speaker(participant).run(); }

}  // namespace troupe::dialogue
