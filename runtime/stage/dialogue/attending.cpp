#include "runtime/stage/dialogue/attending.h"

#include "runtime/body/body_masks.h"
#include "runtime/stage/dialogue/acting.h"
#include "runtime/stage/gaze_model.h"

namespace troupe::dialogue {
namespace {

using std::chrono::milliseconds;

struct Attentiveness {
  Time lasts = std::chrono::hours(1);
  /// Each change of the stage goes through every waiting cue, so after this one look is held.
  Time lively = std::chrono::minutes(2);
  Interval contact{milliseconds(3000), milliseconds(5500)};  ///< Of a listener, between glances away.
  Interval glance{milliseconds(700), milliseconds(1200)};
  Interval pondering{milliseconds(1400), milliseconds(2800)};  ///< A thinker's look at one spot.
  Interval between_nods{milliseconds(2200), milliseconds(4500)};
  float other_side = 0.3F;  ///< How often a thinker's next look is to it.
  GazeStyle gaze{.speed = 0.8, .head_share = 0.6F};
  double pose_priority = 0.08;  ///< Beneath looks and nods.
};

constexpr Attentiveness attentiveness;
constexpr std::string_view attention_director = "attention";

void hold_pose(Participant& self, Id<Gesture> pose, const Interval& span) {
  // Only what lasts, such as a prop, keeps a hand out of it. Whatever passes has the higher priority.
  const auto is_busy = [&](Side side) {
    return self.authored.hands[side].overlaps({span.end, span.end + Time(1)});
  };
  const GestureAction action{.gesture = pose,
                             .hands = is_busy(Side::right) ? Hands::left : Hands::right,
                             .hold = span.end - span.start};
  Cue cue = self.writer(Channel::stance).cue(action, Point::start, span.start, {});
  cue.priority = attentiveness.pose_priority;
  cue.mask = head_mask() | spine_mask();
  for (const Side side : both_sides) cue.mask |= is_busy(side) ? BodyMask() : arm_mask(side);
  self.cues.push_back(std::move(cue));
}

void look_attentively(Participant& self, const Attending& attending, const Interval& span, Dice& dice) {
  const std::optional<std::size_t> partner =
      attending.partner ? std::optional<std::size_t>(attending.partner->index) : std::nullopt;
  const float bearing = self.talk.bearing(self.index, partner, span.start);
  if (self.dial(Automatic::gaze) == 0 || !is_in_sight(bearing, false)) return;
  const bool thinks = attending.state == Attention::thinking;
  float side = aversion_side(dice, bearing);
  GazeTrack track;
  for (Time time = span.start; time < span.start + attentiveness.lively;) {
    if (!thinks) {
      track.wish({time, partner, Vector2::Zero(), "listen"});
      time += dice.between(attentiveness.contact);
    }
    track.wish({time, partner, aversion(dice, side, thinks, aversion_size(self.style())), "look away"});
    time += dice.between(thinks ? attentiveness.pondering : attentiveness.glance);
    if (dice.chance(attentiveness.other_side)) side = -side;
  }
  if (!thinks)
    track.wish({track.last()->start + attentiveness.glance.end, partner, Vector2::Zero(), "listen"});
  track.wish({span.end});
  const Target target = partner ? Target{self.talk.cast[*partner].eyes_at(span.start), attending.partner,
                                         self.talk.program.actors[*partner].id}
                                : Target();
  track.write(
      self.writer(Channel::gaze), attentiveness.gaze, self.authored.eyes,
      [&](const GazeWish&, const Interval&) { return std::optional(target); }, self.cues);
}

void nod_along(Participant& self, const Interval& span, Dice& dice) {
  const DialogueRule* rule = self.talk.rules.find(self.language, Occasion::nod);
  if (rule == nullptr) return;
  Chooser nods(self, "nod choices");
  for (Time time = span.start; time < span.start + attentiveness.lively;) {
    time += dice.between(attentiveness.between_nods);
    const RuleMove* move = nods.gesture(*rule);
    if (move != nullptr && dice.chance(self.dial(Automatic::nods))) self.move_head(*move, time, dice, {});
  }
}

}  // namespace

bool is_attending(const Cue& cue) { return cue.reason.director == attention_director; }

Amendment attention_of(Program stage, const Attending& attending, Id<Gesture> pose, Time time) {
  Amendment amendment{.withdrawals = {{attending.actor, time, is_attending}}};
  if (attending.state == Attention::idle) return amendment;
  std::vector<Cue>& cues = stage.actors[attending.actor.index].cues;
  Time start = time + milliseconds(1);
  for (const Cue& cue : cues) {
    if (std::holds_alternative<SpeechAction>(cue.action)) start = std::max(start, cue.end);
  }
  // The looks that linger after a line give way.
  amendment.withdrawals.push_back({attending.actor, start, [](const Cue& cue) {
                                     return cue.reason.director == channel_names[Channel::gaze];
                                   }});
  std::erase_if(cues, is_automatic);
  const Interval span{start, start + attentiveness.lasts};
  stage.duration = span.end;
  const Conversation talk(stage);
  Participant self(talk, attending.actor.index);
  Dice dice(self.stream("attending " + std::to_string(time.count())));
  hold_pose(self, pose, span);
  look_attentively(self, attending, span, dice);
  if (attending.state == Attention::listening) nod_along(self, span, dice);
  for (Cue& cue : self.cues) {
    cue.reason = {.director = std::string(attention_director),
                  .rule = std::string(attention_names[attending.state])};
    amendment.cues.emplace_back(attending.actor, std::move(cue));
  }
  return amendment;
}

}  // namespace troupe::dialogue
