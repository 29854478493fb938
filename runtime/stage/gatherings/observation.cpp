#include "runtime/stage/gatherings/performer.h"
#include "runtime/stage/gaze_model.h"

namespace troupe::gatherings {
namespace {

struct Observing {
  /// Shares of looking among strangers, and what each unit of Immediacy adds. Sips, handshakes and turns of
  /// the head take from a listener's, so that Argyle's 75% and 41% are about what is seen.
  double speaking = 0.38;
  double speaking_gain = 0.3;
  double listening = 0.86;
  double listening_gain = 0.3;
  double glare = 0.8;      ///< The least share in a quarrel.
  float curiosity = 0.7F;  ///< How often someone who is alone watches another.
};

constexpr Observing observing;

class Observer {
 public:
  explicit Observer(Performer& performer)
      : performer_(performer), dice_(performer.attendees.dice(performer.person, "observation")) {}

  void run() {
    for (const Activity& activity : performer_.played()) {
      if (activity.kind == ActivityKind::lent) {
        track_.wish({activity.start});
        continue;
      }
      for (Time time = activity.start; time < activity.end;) {
        const Time length =
            scaled(pause_of(2, activity.target, dice_), performer_.style().gaze_duration * 0.6);
        const Time end =
            time + length + gaze_model.shortest_look > activity.end ? activity.end : time + length;
        time = activity.partners.empty() ? look_around(time, end) : attend(activity, time, end);
      }
    }
    track_.wish({performer_.played().back().end + gaze_model.shortest_look});
    track_.write(performer_.attendees.writer(GatheringTrack::gaze), {performer_.style().gaze_speed},
                 performer_.written.eyes, std::bind_front(&Observer::aim, this), performer_.cues);
  }

 private:
  double share_of(const Activity& activity) const {
    if (!is_in_act(activity.kind) && activity.kind != ActivityKind::lingering &&
        activity.kind != ActivityKind::attending)
      return 1;
    const bool glares = activity.act && activity.act->category == social::Category::show_antagonism;
    const double warmth = activity.target.immediacy - 0.5;
    double share =
        activity.kind == ActivityKind::speaking    ? observing.speaking + observing.speaking_gain * warmth
        : activity.kind == ActivityKind::lingering ? activity.target.immediacy
                                                   : observing.listening + observing.listening_gain * warmth;
    // A demeanour asks for a share over speaking and listening alike.
    if (activity.gaze) share += (*activity.gaze - std::midpoint(observing.speaking, observing.listening)) / 2;
    // Those whose looks are long also look more in all.
    const double usual =
        std::pow(std::clamp(share, 0.0, 1.0), 1 / std::sqrt(performer_.style().gaze_duration));
    return performer_.actor().manner.gaze.value_or(glares ? std::max(usual, observing.glare) : usual) *
           performer_.dial(Automatic::gaze);
  }

  bool can_see(std::size_t other, Time time) const {
    const bool walks = performer_.presence(performer_.person).ground.velocity_at(time).norm() > 0.3F;
    return performer_.presence(other).ground.is_present_at(time) &&
           is_in_sight(bearing_of(other, time), walks);
  }

  float bearing_of(std::size_t other, Time time) const {
    return heading_of(on_floor(performer_.sight_of(other, time)));
  }

  /// At each move of the head one looks at the partner, unless one has done so for one's share of the time.
  Time attend(const Activity& activity, Time start, Time end) {
    const double share = share_of(activity);
    const bool follows_speaker = activity.kind == ActivityKind::attending && dice_.chance(0.75F);
    const std::size_t partner =
        activity.partners[follows_speaker ? 0 : performer_.memory.next_partner++ % activity.partners.size()];
    ContactBalance& balance = performer_.memory.contact[activity.kind == ActivityKind::speaking ? 0 : 1];
    // One turns to whoever begins to speak to one, and makes up for it later.
    const bool is_hailed = activity.kind == ActivityKind::listening && start == activity.start && share > 0.5;
    const bool looks = is_hailed || balance.is_look_due(share);
    // Looking away lasts no longer than it takes to make up for looking.
    if (!looks && share > 0)
      end = std::clamp(start + balance.time_to_settle(share), std::min(start + gaze_model.shortest_look, end),
                       end);
    if (end + gaze_model.shortest_look > activity.end) end = activity.end;
    balance.spend(end - start, share, looks);
    if (!can_see(partner, (start + end) / 2)) {
      track_.wish({start});
    } else if (looks) {
      track_.wish({start, partner, Vector2::Zero(), "watch"});
    } else {
      // Those who want less closeness look further away.
      const auto size = static_cast<float>(1.5 * (1.6 - activity.target.immediacy));
      const float side = aversion_side(dice_, bearing_of(partner, start));
      track_.wish({start, partner,
                   aversion(dice_, side, false,
                            performer_.style().aversion ? aversion_size(performer_.style()) : size),
                   "look away"});
    }
    return end;
  }

  Time look_around(Time start, Time end) {
    const auto other =
        static_cast<std::size_t>(dice_.roll() * static_cast<float>(performer_.attendees.size()));
    const bool watches = other != performer_.person && dice_.chance(observing.curiosity) &&
                         can_see(other, start) && can_see(other, end);
    track_.wish(watches ? GazeWish{start, other, Vector2::Zero(), "look around"} : GazeWish{start});
    return end;
  }

  std::optional<Target> aim(const GazeWish& wish, const Interval& span) const {
    const Attendees& attendees = performer_.attendees;
    return Target{performer_.presence(*wish.partner).eyes_at(span.start),
                  attendees.gathering.cast[*wish.partner].actor, attendees.actor(*wish.partner).id};
  }

  Performer& performer_;
  Dice& dice_;
  GazeTrack track_;
};

}  // namespace

void play_observation(Performer& performer) {
  if (performer.dial(Automatic::gaze) > 0 && !performer.played().empty()) Observer(performer).run();
}

}  // namespace troupe::gatherings
