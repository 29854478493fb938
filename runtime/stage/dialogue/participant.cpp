#include "runtime/stage/dialogue/participant.h"

#include "runtime/body/body_masks.h"
#include "runtime/motion/gesture_timing.h"
#include "runtime/motion/mood.h"

namespace troupe::dialogue {
namespace {

struct Habits {
  EnumArray<Channel, double, 7> priorities = {{{0.2, 0.3, 0.1, 0.1, 0.1, 0.05, 0.1}}};
  double priority_step = 1e-6;
  float faint_feeling = 0.3F;
  float least_liking = 0.35F;                        ///< Of an actor for a gesture; the most is 1.
  std::array<float, 2> repeating = {0.001F, 0.35F};  ///< Weighs the last gesture, and the one before it.
  float size_spread = 0.2F;                          ///< Of head movements.
  float speed_spread = 0.12F;
  Time least_face = std::chrono::milliseconds(250);  ///< Between its onset and its decay.
};

constexpr Habits habits;

template <class Weigh>
const RuleMove* choose_by(const DialogueRule& rule, float roll, Weigh weigh) {
  float total = 0;
  for (const RuleMove& move : rule.moves) total += weigh(move);
  const RuleMove* chosen = nullptr;
  float left = roll * total;
  for (const RuleMove& move : rule.moves) {
    const float weight = weigh(move);
    if (weight > 0 && left >= 0) chosen = &move;
    left -= weight;
  }
  return chosen;
}

}  // namespace

Participant::Participant(const Conversation& conversation, std::size_t place)
    : talk(conversation),
      index(place),
      actor(talk.program.actors[place]),
      authored(commitments_of(talk.program, place, talk.cast[place])),
      affect_(actor, talk.program.library) {
  for (const Line& line : talk.lines) {
    if (line.speaker != index) continue;
    speaking.add(line.span);
    if (language.empty()) language = line.language;
  }
}

void Participant::take_in_faces() {
  felt_ = std::make_unique<Actor>(Actor{.cues = cues});
  std::ranges::copy_if(actor.cues, std::back_inserter(felt_->cues), [](const Cue& cue) {
    return std::holds_alternative<ExpressionAction>(cue.action) ||
           std::holds_alternative<MoodAction>(cue.action);
  });
  affect_ = AffectTrack(*felt_, talk.program.library);
}

bool Participant::goes_against_feeling(Id<Expression> face, Time time) const {
  const Affect* shown = affect_of(talk.program.library.expressions[face], talk.program.library);
  const Affect* felt = feeling_at(time).strongest;
  return shown != nullptr && felt != nullptr && shown->is_warm() && felt->is_cold();
}

const DialogueRule* Participant::rule_for(Occasion occasion, const Feeling& feeling) const {
  return feeling.strength >= habits.faint_feeling
             ? talk.rules.find(language, occasion, std::string(feeling.strongest->name))
             : nullptr;
}

void Relay::pass_to(Cue& cue) {
  if (cue.start < covered_) cue.priority = std::max(cue.priority, priority_ + habits.priority_step);
  priority_ = cue.priority;
  covered_ = std::max(covered_, cue.end);
}

social::Style Participant::style() const { return talk.program.direction->style_of(index); }

CueWriter Participant::writer(Channel channel) const {
  return {talk.program.library, channel_names[channel], channel_names[channel],
          talk.first_free_track + static_cast<int>(channel), habits.priorities[channel]};
}

Cue Participant::cue_for(Channel channel, Action action, Point point, Time time, std::string rule) const {
  Cue cue = writer(channel).cue(std::move(action), point, time, std::move(rule));
  if (as_gesture(cue.action) == nullptr) return cue;
  const bool underlaid = authored.underlaid.overlaps({cue.start, cue.end});
  if (underlaid) cue.priority += authored.underlying_priority;
  // The legs and hips are never a director's, nor a trunk that a walk or a posture is using.
  const bool has_arms = channel == Channel::hands || channel == Channel::stance;
  cue.mask = has_arms ? arms_mask() : BodyMask();
  if (channel != Channel::stance) cue.mask |= head_mask() | (underlaid ? BodyMask() : spine_mask());
  if (authored.head.overlaps({cue.start, cue.end})) cue.mask &= has_arms ? ~head_mask() : BodyMask();
  return cue;
}

bool Participant::may_make(const Cue& cue) const {
  const GestureAction& action = *as_gesture(cue.action);
  const BodyMask moved =
      mask_of(last_key(talk.program.library.gestures[action.gesture]), action.hands) & cue.mask;
  if (cue.reason.director == channel_names[Channel::hands] &&
      authored.strokes.overlaps({cue.start, time_of(cue, Point::relax)}))
    return false;
  return cue.start >= Time() && cue.start < talk.program.duration && moved.any() &&
         std::ranges::none_of(both_sides, [&](Side side) {
           return (moved & arm_mask(side)).any() && authored.hands[side].overlaps({cue.start, cue.end});
         });
}

void Participant::move_head(const RuleMove& move, Time stroke, Dice& dice, std::string rule) {
  GestureAction action{*move.gesture, dice.chance(0.5F) ? Hands::left : Hands::right};
  action.manner.extent = move.size * dice.between(1 - habits.size_spread, 1 + habits.size_spread);
  action.manner.speed = dice.between(1 - habits.speed_spread, 1 + habits.speed_spread);
  action.manner.repeats = move.repeats;
  Cue cue = cue_for(Channel::head, action, Point::stroke, stroke, std::move(rule));
  const Interval moving{cue.start, time_of(cue, Point::relax)};
  if (!may_make(cue) || head_moving.overlaps(moving)) return;
  head_moving.add({cue.start, (moving.end + cue.end) / 2});
  cues.push_back(std::move(cue));
}

void Participant::show_face(Id<Expression> face, float intensity, const Interval& span, Time onset,
                            const std::string& rule) {
  const Time decay = onset * 3 / 2;
  const Interval whole{std::max(span.start - onset, Time()), span.end + decay};
  const Spans& taken =
      spares_mouth(talk.program.library.expressions[face].face) ? authored.brows : authored.face;
  for (const Interval& free : taken.gaps_in(whole, onset + decay + habits.least_face)) {
    if (intensity <= 0 || free.start >= talk.program.duration) return;
    // A face that is held quite still looks like a mask, so it ebbs.
    const ExpressionAction action{face,
                                  {{Shape::linear, onset, intensity},
                                   {Shape::linear, free.end - free.start - onset - decay, 0.75F * intensity},
                                   {Shape::linear, decay, 0}}};
    cues.push_back(cue_for(Channel::face, action, Point::start, free.start, rule));
  }
}

bool uses_hands(const Gesture& gesture) {
  return (mask_of(last_key(gesture), Hands::right) & arms_mask()).any();
}

Chooser::Chooser(const Participant& participant, std::string_view purpose)
    : participant_(participant), dice_(participant.stream(purpose)) {}

const RuleMove* Chooser::gesture(const DialogueRule& rule, MoveAim aim) {
  const RuleMove* chosen = choose_by(rule, dice_.roll(), [&](const RuleMove& move) {
    if (!move.gesture || (move.aim != MoveAim::any && move.aim != aim)) return 0.0F;
    const std::string& name = participant_.talk.program.library.gestures[*move.gesture].name;
    const float liking = std::lerp(habits.least_liking, 1.0F, participant_.stream(name).uniform(0));
    return move.weight * liking *
           (move.gesture == latest_[0]   ? habits.repeating[0]
            : move.gesture == latest_[1] ? habits.repeating[1]
                                         : 1);
  });
  if (chosen != nullptr) earlier_ = std::exchange(latest_, {chosen->gesture, latest_[0]});
  return chosen;
}

const RuleMove* Chooser::face(const DialogueRule& rule) {
  return choose_by(rule, dice_.roll(), [](const RuleMove& move) { return move.face ? move.weight : 0; });
}

}  // namespace troupe::dialogue
