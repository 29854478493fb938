#include "runtime/stage/encounters/player.h"

namespace troupe::encounters {
namespace {

using std::chrono::milliseconds;

struct Observing {
  Time shortest = milliseconds(600);
  Time most_owed = milliseconds(1500);  ///< Of looking, which a later spell makes up for.
  double glare = 0.8;                   ///< The least share in a quarrel.
  float least_aversion = radians(18);
  float most_aversion = radians(38);
  float widest = radians(105);
  float widest_walking = radians(65);
  float curiosity = 0.7F;  ///< How often someone who is alone watches another.
  double speed = 0.85;
};

constexpr Observing observing;

struct Glimpse {
  Time start;
  std::optional<std::size_t> at;  ///< With none, the eyes are left to idle life.
  Vector2 offset = Vector2::Zero();
  std::string_view rule;
};

class Observer {
 public:
  explicit Observer(Player& player)
      : player_(player), dice_(player.company.dice(player.person, "observation")) {}

  void run() {
    for (const Spell& spell : player_.spells()) {
      for (Time time = spell.start; time < spell.end;) {
        const Time length = scaled(pause_of(2, spell.target, dice_), player_.style().gaze_duration * 0.6);
        const Time end = time + length + observing.shortest > spell.end ? spell.end : time + length;
        time = spell.partners.empty() ? look_around(time, end) : attend(spell, time, end);
      }
    }
    glimpses_.push_back({player_.company.span.end + observing.shortest});
    for (std::size_t i = 0; i + 1 < glimpses_.size(); ++i) add_cues(glimpses_[i], glimpses_[i + 1].start);
  }

 private:
  double share_of(const Spell& spell) const {
    if (!is_in_act(spell.activity) && spell.activity != Activity::lingering &&
        spell.activity != Activity::attending)
      return 1;
    const bool glares = spell.act && spell.act->category == social::Category::show_antagonism;
    // Those whose looks are long also look more in all.
    const double usual = std::pow(spell.target.immediacy, 1 / player_.style().gaze_duration);
    return player_.actor().manner.gaze.value_or(glares ? std::max(usual, observing.glare) : usual) *
           player_.dial(Automatic::gaze);
  }

  bool can_see(std::size_t other, Time time) const {
    const bool walks = player_.presence(player_.person).ground.velocity_at(time).norm() > 0.3F;
    return std::abs(heading_of(on_floor(player_.sight_of(other, time)))) <
           (walks ? observing.widest_walking : observing.widest);
  }

  /// At each move of the head one looks at the partner, unless one has done so for one's share of the time.
  Time attend(const Spell& spell, Time start, Time end) {
    const double share = share_of(spell);
    const bool follows_speaker = spell.activity == Activity::attending && dice_.chance(0.75F);
    const std::size_t partner = spell.partners[follows_speaker ? 0 : turn_++ % spell.partners.size()];
    const bool looks = share > 0 && (share == 1 || owed_ >= Time());
    // Looking away lasts no longer than it takes to make up for looking.
    if (!looks && share > 0)
      end = std::clamp(start + scaled(-owed_, 1 / share), std::min(start + observing.shortest, end), end);
    if (end + observing.shortest > spell.end) end = spell.end;
    owed_ = std::clamp(owed_ + scaled(end - start, share - (looks ? 1 : 0)), -observing.most_owed,
                       observing.most_owed);
    if (!can_see(partner, (start + end) / 2)) {
      look({start});
    } else if (looks) {
      look({start, partner, Vector2::Zero(), "watch"});
    } else {
      // Away from a partner at the side is toward one's own front.
      const float side = dice_.chance(0.5F - heading_of(on_floor(player_.sight_of(partner, start)))) ? 1 : -1;
      const float slope = dice_.between(0.1F, 0.7F) * (spell.target.relaxation > 0.5 ? 0.5F : 1);
      const float angle = dice_.between(observing.least_aversion, observing.most_aversion) *
                          static_cast<float>(1.6 - spell.target.immediacy);
      look({start, partner, angle * Vector2(side * std::cos(slope), std::sin(slope)), "look away"});
    }
    return end;
  }

  Time look_around(Time start, Time end) {
    const auto other = static_cast<std::size_t>(dice_.roll() * static_cast<float>(player_.company.size()));
    const bool watches = other != player_.person && dice_.chance(observing.curiosity) &&
                         can_see(other, start) && can_see(other, end);
    look({start, watches ? std::optional(other) : std::nullopt, Vector2::Zero(), "look around"});
    return end;
  }

  void look(Glimpse glimpse) {
    if (!glimpses_.empty() && glimpses_.back().at == glimpse.at && glimpses_.back().offset == glimpse.offset)
      return;
    if (!glimpses_.empty() && glimpse.start - glimpses_.back().start < observing.shortest) {
      glimpse.start = glimpses_.back().start;
      glimpses_.pop_back();
      return look(glimpse);
    }
    glimpses_.push_back(glimpse);
  }

  void add_cues(const Glimpse& glimpse, Time end) {
    if (!glimpse.at) return;
    const Company& company = player_.company;
    for (const Interval& free : player_.written.eyes.gaps_in({glimpse.start, end}, observing.shortest)) {
      const Target target{player_.presence(*glimpse.at).eyes_at(free.start),
                          company.gathering.cast[*glimpse.at].actor, company.actor(*glimpse.at).id};
      GazeAction gaze{target,        observing.speed * player_.style().gaze_speed, Time(), 0.9F, 0.8F,
                      glimpse.offset};
      const auto cue_of = [&] {
        return company.cue_for(Layer::gaze, gaze, free.start, std::string(glimpse.rule));
      };
      gaze.hold = std::max(free.end - time_of(cue_of(), Point::relax), Time());
      player_.cues.push_back(cue_of());
    }
  }

  Player& player_;
  acting::Dice dice_;
  Time owed_{};
  std::size_t turn_ = 0;
  std::vector<Glimpse> glimpses_;
};

}  // namespace

void play_observation(Player& player) {
  if (player.dial(Automatic::gaze) > 0) Observer(player).run();
}

}  // namespace troupe::encounters
