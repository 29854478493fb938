#include <utility>

#include "runtime/social/nonverbal/equilibrium.h"
#include "runtime/stage/gatherings/display_cues.h"

namespace troupe::gatherings {
namespace {

using social::Display;
using social::DisplayType;
using social::Equilibrium;
using std::chrono::milliseconds;

struct Displaying {
  Time tick = milliseconds(100);
  Time reaction = milliseconds(700);  ///< Before a listener's first display.
  Time overrun = milliseconds(150);   ///< By which a stroke may outlast its activity.
  Time shortest_posture = milliseconds(2400);
  float posturing = 0.65F;
  float posturing_aloud = 0.25F;  ///< How often a speaker keeps a posture that takes the hands.
  double posture_gap = 0.22;      ///< Beyond it a posture no longer fits.
  double chance_weight = 0.12;    ///< Of a display's frequency, against its distance.
  double staleness = 0.1;         ///< Of one that was just shown.
  Time forgetting = milliseconds(15000);
  double speakers_hands = 0.05;  ///< A speaker would rather use them.
};

constexpr Displaying displaying;

bool goes_with_speech(DisplayType type) {
  return type == DisplayType::illustrator || type == DisplayType::deictic ||
         type == DisplayType::facial_illustrator;
}

bool is_ritual(ActivityKind kind) {
  return kind == ActivityKind::calling || kind == ActivityKind::greeting || kind == ActivityKind::parting;
}

double gap_of(const Display& display, const social::Scores& target) {
  return std::hypot(display.immediacy.value_or(target.immediacy) - target.immediacy,
                    display.relaxation.value_or(target.relaxation) - target.relaxation);
}

class Displayer {
 public:
  explicit Displayer(Performer& performer)
      : performer_(performer),
        library_(performer.attendees.program.library),
        catalogue_(performer.attendees.gathering.displays),
        dice_(performer.attendees.dice(performer.person, "displays")),
        balance_(scores_alone(performer.attendees.member(performer.person))),
        memory_(performer.memory) {}

  void run() {
    const std::span<const Activity> activities = performer_.activities;
    for (std::size_t i = 0; i < performer_.played().size(); ++i) {
      const Activity& activity = activities[i];
      if (activity.kind == ActivityKind::lent) continue;
      situation_ = situation_in(activity);
      // The attitude's own posture and face are displays too, and fit exactly.
      const Display bearing{.immediacy = activity.target.immediacy,
                            .relaxation = activity.target.relaxation,
                            .responsiveness = 0};
      balance_.show(bearing, 2);
      if (memory_.posture_until <= activity.start) take_posture(activities.subspan(i));
      if (is_ritual(activity.kind)) perform_ritual(activity);
      if (is_in_act(activity.kind)) {
        keep_balance(activity, std::exchange(memory_.has_listened, activity.kind == ActivityKind::listening));
      } else if (!is_ritual(activity.kind) && activity.kind != ActivityKind::approaching) {
        fidget(activity);
      }
    }
  }

 private:
  social::Situation situation_in(const Activity& activity) const {
    return situation_of(performer_.attendees.gathering, *performer_.attendees.state.group, performer_.person,
                        activity);
  }

  float dial_for(const Display& display) const {
    if (display.face) return performer_.dial(Automatic::faces);
    if (display.type == DisplayType::adaptor || display.type == DisplayType::postural_shift)
      return performer_.dial(Automatic::idle);
    return performer_.dial(!needs_hands(display, library_)            ? Automatic::nods
                           : display.type == DisplayType::illustrator ? Automatic::beats
                                                                      : Automatic::gestures);
  }

  bool are_hands_written(const Interval& span) const {
    return std::ranges::any_of(performer_.written.hands,
                               [&](const dialogue::Spans& hand) { return hand.overlaps(span); });
  }

  bool is_free_for(const Display& display, const Cue& cue) const {
    const Interval span{cue.start, cue.end};
    if (needs_face(display, library_) &&
        (memory_.face_until > cue.start || performer_.written.face.overlaps(span)))
      return false;
    if (display.face) return true;
    if (!needs_hands(display, library_))
      return memory_.head_until <= cue.start && !performer_.written.head.overlaps(span);
    if (memory_.hands_until > cue.start) return false;
    // One hand may hold a drink while the other gestures.
    const GestureAction* gesture = as_gesture(cue.action);
    if (gesture == nullptr || last_key(library_.gestures[gesture->gesture]).other_hand)
      return !are_hands_written(span);
    return !performer_.written.hands[gesture->hands == Hands::left ? Side::left : Side::right].overlaps(span);
  }

  /// Shows the one that `merit` ranks highest, of those that are allowed and fit in the activity. It gives
  /// nothing for one that is out of the question.
  template <class Merit>
  bool show_best(const Activity& activity, Time time, Merit merit) {
    std::vector<std::pair<double, std::size_t>> ranked;
    for (std::size_t i = 0; i < catalogue_.size(); ++i) {
      const Display& display = catalogue_[i];
      const bool speaks = activity.kind == ActivityKind::speaking;
      if (display.type == DisplayType::postural_shift || (goes_with_speech(display.type) && !speaks) ||
          !allows(display.context, situation_))
        continue;
      const std::optional<double> worth = merit(display);
      if (!worth || !dice_.chance(dial_for(display))) continue;
      const Time shown_at = memory_.shown_at.try_emplace(i, -displaying.forgetting).first->second;
      const double stale =
          displaying.staleness * (1 - progress(time, shown_at, shown_at + displaying.forgetting));
      ranked.emplace_back(*worth + displaying.chance_weight * display.frequency * dice_.roll() - stale, i);
    }
    std::ranges::sort(ranked, std::greater());
    for (const auto& [worth, i] : ranked) {
      Cue cue = display_cue(performer_, catalogue_[i], activity, time, dice_);
      if (time_of(cue, Point::relax) > activity.end + displaying.overrun || !is_free_for(catalogue_[i], cue))
        continue;
      add(i, std::move(cue));
      return true;
    }
    return false;
  }

  void add(std::size_t index, Cue cue) {
    const Display& display = catalogue_[index];
    const Time relax = time_of(cue, Point::relax);
    const bool is_posture = display.type == DisplayType::postural_shift;
    if (needs_hands(display, library_)) memory_.hands_until = relax;
    if (!display.face && !is_posture) memory_.head_until = relax;
    if (needs_face(display, library_) && !is_posture) {
      memory_.face_until = relax;
      performer_.making_faces.add({cue.start, relax});
    }
    // Each takes over from the one that is still on its way back.
    memory_.streak = cue.start < memory_.last_end ? memory_.streak + 1 : 0;
    if (!is_posture) memory_.last_end = cue.end;
    cue.priority += 1e-6 * memory_.streak;
    memory_.shown_at[index] = cue.start;
    if (!is_posture) unfolding_.emplace_back(&display, Interval{cue.start, relax});
    performer_.log.showings.push_back({performer_.person, index, cue.start, relax});
    performer_.cues.push_back(std::move(cue));
  }

  void take_posture(std::span<const Activity> activities) {
    const Activity& first = activities.front();
    const auto gives_room = [&](const Activity& activity) {
      return !is_ritual(activity.kind) && activity.kind != ActivityKind::lent &&
             !performer_.walking.overlaps({activity.start, activity.end});
    };
    const bool speaks = first.kind == ActivityKind::speaking;
    const bool is_cool = first.target.immediacy < 0.45;
    if (!gives_room(first) || !dice_.chance(speaks ? 0 : is_cool ? 1 : displaying.posturing)) return;
    const bool is_seated = performer_.presence(performer_.person).ground.seating_at(first.start).depth > 0;
    const auto is_for_standing = [](const Gesture& posture) {
      const std::optional<HandKey>& hand = last_key(posture).main_hand;
      return hand && (hand->at == Landmark::back || hand->at == Landmark::hip);
    };
    std::optional<std::pair<double, std::size_t>> best;
    const auto suits = [&](const Display& display, const Activity& activity) {
      return gap_of(display, activity.target) < displaying.posture_gap &&
             allows(display.context, situation_in(activity));
    };
    for (std::size_t i = 0; i < catalogue_.size(); ++i) {
      const Display& display = catalogue_[i];
      if (display.type != DisplayType::postural_shift || !display.gesture || !suits(display, first) ||
          (is_seated && is_for_standing(library_.gestures[*display.gesture])) ||
          !dice_.chance(dial_for(display)))
        continue;
      const std::pair merit(
          2 * displaying.chance_weight * display.frequency * dice_.roll() - gap_of(display, first.target), i);
      best = std::max(best.value_or(merit), merit);
    }
    if (!best) return;
    const Display& posture = catalogue_[best->second];
    const Time start = std::max(first.start, memory_.hands_until);
    Time end = first.end;
    for (const Activity& next : activities.subspan(1)) {
      const bool needs_them = next.kind == ActivityKind::speaking && needs_hands(posture, library_) &&
                              !dice_.chance(displaying.posturing_aloud);
      if (!gives_room(next) || needs_them || !suits(posture, next) || end - start > displaying.forgetting)
        break;
      end = next.end;
    }
    if (end - start < displaying.shortest_posture || are_hands_written({start, end})) return;
    add(best->second, display_cue(performer_, posture, first, start, dice_, end));
    balance_.show(posture);
    memory_.posture_until = end;
  }

  /// A greeting, a farewell or a call is made whatever it does to the balance.
  void perform_ritual(const Activity& activity) {
    show_best(activity, std::max(activity.start, memory_.head_until),
              [&](const Display& display) -> std::optional<double> {
                const bool is_signal = display.type == DisplayType::turn_signal;
                if (display.context.phases.empty() || is_signal != (activity.kind == ActivityKind::calling) ||
                    !Equilibrium::is_near(display, activity.target))
                  return {};
                return -gap_of(display, activity.target);
              });
    settle();
  }

  void fidget(const Activity& activity) {
    const bool attends = activity.kind == ActivityKind::attending;
    for (Time time = activity.start; (time += scaled(pause_of(attends ? 3 : 10, activity.target, dice_),
                                                     time == activity.start ? 0.4 : 1)) < activity.end;) {
      if (performer_.walking.overlaps({time, time + displaying.shortest_posture})) continue;
      show_best(activity, time, [&](const Display& display) -> std::optional<double> {
        const bool is_apt =
            display.type == DisplayType::adaptor || (attends && !needs_hands(display, library_));
        return is_apt && Equilibrium::is_near(display, activity.target)
                   ? std::optional(-gap_of(display, activity.target))
                   : std::nullopt;
      });
    }
    // Out of an act there is no balance to keep.
    unfolding_.clear();
    balance_ = Equilibrium(activity.target);
  }

  void settle() {
    for (const auto& [display, span] : std::exchange(unfolding_, {})) balance_.show(*display, 0.5);
  }

  void keep_balance(const Activity& activity, bool has_listened) {
    const bool speaks = activity.kind == ActivityKind::speaking;
    if (speaks && has_listened) {
      show_best(activity, activity.start, [&](const Display& display) {
        return display.type == DisplayType::turn_signal && Equilibrium::is_near(display, activity.target)
                   ? std::optional(-gap_of(display, activity.target))
                   : std::nullopt;
      });
    }
    for (Time time = activity.start; time < activity.end; time += displaying.tick) {
      Equilibrium foreseen = balance_;
      for (const auto& [display, span] : unfolding_)
        foreseen.show(*display, 1 - progress(time, span.start, span.end));
      foreseen.pass(1, activity.target);
      const double present = distance_between(foreseen.acted(), activity.target);
      if ((speaks || time >= activity.start + displaying.reaction) && memory_.head_until <= time) {
        show_best(activity, time, [&](const Display& display) -> std::optional<double> {
          if (display.type == DisplayType::turn_signal || !Equilibrium::is_near(display, activity.target))
            return {};
          const double gain = present - foreseen.distance_after(display, activity.target) +
                              (speaks && needs_hands(display, library_) ? displaying.speakers_hands : 0);
          return gain > 0 ? std::optional(gain) : std::nullopt;
        });
      }
      for (const auto& [display, span] : unfolding_)
        balance_.show(*display, progress(time + displaying.tick, span.start, span.end) -
                                    progress(time, span.start, span.end));
      std::erase_if(unfolding_, [&](const auto& each) { return each.second.end <= time; });
      balance_.pass(to_seconds(displaying.tick), activity.target);
      performer_.log.score_errors.push_back(distance_between(balance_.acted(), activity.target));
    }
  }

  Performer& performer_;
  const Library& library_;
  const std::vector<Display>& catalogue_;
  Dice& dice_;
  Equilibrium balance_;
  social::Situation situation_;
  BodyMemory& memory_;
  std::vector<std::pair<const Display*, Interval>> unfolding_;
};

}  // namespace

social::Situation situation_of(const Gathering& gathering, const social::Group& group, std::size_t person,
                               const Activity& activity) {
  using enum ActivityKind;
  const auto person_of = [&](std::size_t place) {
    return &group.members[gathering.cast[place].member.index].person;
  };
  social::Situation situation{.performer = person_of(person), .act = activity.act};
  for (const std::size_t partner : activity.partners) situation.destinations.push_back(person_of(partner));
  if (activity.kind == alone) return situation;
  const bool makes_contact =
      activity.kind == approaching || activity.kind == calling || activity.kind == greeting;
  situation.phase = makes_contact              ? social::Phase::contact
                    : activity.kind == parting ? social::Phase::ending
                                               : social::Phase::midterm;
  if (activity.act) situation.role = activity.act->role;
  if (activity.kind == attending) situation.role = social::Role::receiver;
  return situation;
}

void play_displays(Performer& performer) { Displayer(performer).run(); }

}  // namespace troupe::gatherings
