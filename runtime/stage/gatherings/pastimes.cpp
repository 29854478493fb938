#include "runtime/stage/gatherings/pastimes.h"

#include <fmt/core.h>

#include "runtime/base/text.h"
#include "runtime/motion/preparing.h"
#include "runtime/social/groups/theories.h"

namespace troupe::gatherings {
namespace {

using social::Category;
using std::chrono::seconds;

/// Lengths are metres.
struct Leisure {
  float within_touch = 1.5F;
  Time for_a_touch = seconds(7);
  Time between_touches = seconds(30);
  Time for_an_errand = seconds(14);
  Time after_failure = seconds(5);
  float thirst = 0.5F;  ///< The chance of fetching a drink at each whim, and the next of sitting down.
  float weariness = 0.2F;
  float farthest_drink = 5;
  float same_table = 1.7F;
  Interval sitting{seconds(25), seconds(50)};
  Interval between_sips{seconds(12), seconds(30)};
  Time lowering_glass = std::chrono::milliseconds(500);
};
constexpr Leisure leisure;

/// The first that fits is the one that may be made.
struct TouchCustom {
  TouchKind kind;
  std::optional<Category> act;  ///< With none, it is a greeting.
  double least_liking;          ///< Of both.
  double chance;
};
constexpr auto touch_customs = std::to_array<TouchCustom>({
    {TouchKind::hug, std::nullopt, 0.7, 0.7},
    {TouchKind::handshake, std::nullopt, 0, 0.35},
    {TouchKind::shoulder, Category::show_solidarity, 0.5, 0.6},
    {TouchKind::high_five, Category::show_tension_release, 0.7, 0.15},
});

std::string_view thing_named_by(const Action& action) {
  return std::visit(
      [](const auto& any) -> std::string_view {
        if constexpr (requires { any.prop; }) return any.prop;
        if constexpr (requires { any.seat; }) return any.seat;
        return {};
      },
      action);
}

}  // namespace

bool Pastimes::is_spoken_for(std::string_view name, bool is_prop) const {
  if (std::ranges::any_of(deferred_.pending(),
                          [&](const auto& each) { return thing_named_by(each.cue->action) == name; }))
    return true;
  const Characters* characters = attendees_.program.direction->characters.get();
  if (characters == nullptr) return false;
  const auto takes = [&](const RoleStep& step) {
    const auto is_of_its_kind = [&](const Move& move) {
      return is_prop ? std::holds_alternative<HandleAction>(move.action) ||
                           std::holds_alternative<TouchAction>(move.action)
                     : std::holds_alternative<SitAction>(move.action);
    };
    const std::string word = !is_prop ? step.target : step.words.empty() ? std::string() : step.words.front();
    return std::ranges::any_of(step.moves, is_of_its_kind) &&
           (word == lower_case(name) || roles::is_variable(word));
  };
  return std::ranges::any_of(characters->deeds,
                             [&](const auto& steps) { return std::ranges::any_of(steps, takes); });
}

bool Pastimes::needs_hands_later(std::size_t person) const {
  return std::ranges::any_of(deferred_.pending(), [&](const DeferredCues::Pending& each) {
    return each.actor == attendees_.actor_id(person) &&
           (keeps_ground(each.cue->action) || std::holds_alternative<UseAction>(each.cue->action));
  });
}

std::optional<Time> Pastimes::touch(std::size_t initiator, std::size_t receiver, const social::ActPart& act,
                                    bool is_greeting, Time now) {
  const Time start =
      std::max({now, mingling_.still_from(initiator), mingling_.still_from(receiver), sips_until(receiver)});
  const auto is_open_to_it = [&](std::size_t self, std::size_t other) {
    return rating_of(attendees_.bond(self, other)) > -0.1 && now >= habits_[self].next_touch &&
           !mingling_.is_seated(self) &&
           !attendees_.loans[self].keeps_feet({now, start + leisure.for_a_touch});
  };
  if (!allows(Pastime::touch) || area_of(act.category) == social::Area::negative ||
      !is_open_to_it(initiator, receiver) || !is_open_to_it(receiver, initiator) ||
      start + leisure.for_a_touch > attendees_.span.end ||
      (mingling_.position(initiator) - mingling_.position(receiver)).norm() > leisure.within_touch)
    return std::nullopt;
  const double liking =
      std::min(attendees_.bond(initiator, receiver).liking, attendees_.bond(receiver, initiator).liking);
  const bool have_drinks = drink_of(initiator, start) != nullptr || drink_of(receiver, start) != nullptr;
  const auto* custom = std::ranges::find_if(touch_customs, [&](const TouchCustom& each) {
    return (each.act ? each.act == act.category : is_greeting) && liking >= each.least_liking &&
           !(have_drinks && each.kind == TouchKind::hug);
  });
  const auto readiness = [&](std::size_t person) {
    return attendees_.style(person).touch *
           std::min(1.0, 1 + attendees_.custody(person).disposition.affiliation);
  };
  if (custom == touch_customs.end() ||
      !attendees_.dice(initiator, "touch")
           .chance(static_cast<float>(custom->chance * readiness(initiator) * readiness(receiver))))
    return std::nullopt;
  const Result<AddedScript> added = floor_.run_errand(
      attendees_.actor_id(initiator),
      {TouchAction{.kind = custom->kind, .partner = attendees_.actor_id(receiver), .is_any_hand = true}},
      start, "touch");
  if (!added) return std::nullopt;
  habits_[initiator].next_touch = habits_[receiver].next_touch = added->end + leisure.between_touches;
  attendees_.note(
      initiator, roles::Happening::moves,
      fmt::format("to touch {} ({})", attendees_.actor(receiver).id, touch_kind_names[custom->kind]),
      fmt::format("{}, and each likes the other at least {:.2f}",
                  custom->act ? "it goes with the act" : "they greet", liking));
  return added->end;
}

const Prop* Pastimes::drink_of(std::size_t person, Time now) const {
  for (const Carried& carried : floor_.presence(attendees_.actor_index(person)).carried) {
    const Prop* prop = prop_named(attendees_.program.scenery.get(), carried.prop);
    if (prop != nullptr && prop->purpose == Purpose::drink && carried.from <= now &&
        carried.until > now + leisure.for_an_errand)
      return prop;
  }
  return nullptr;
}

bool Pastimes::fetch_drink(std::size_t person, Time now) {
  const std::vector<Carried>& carried = floor_.presence(attendees_.actor_index(person)).carried;
  if (std::ranges::any_of(carried, [&](const Carried& each) { return each.until > now; }) ||
      needs_hands_later(person))
    return false;
  const Prop* nearest = nullptr;
  float least = leisure.farthest_drink;
  for (const Prop& prop : props_of(attendees_.program.scenery.get())) {
    const PropState& state = attendees_.editor.prop_tracks()[index_of(prop, attendees_.program)].back().state;
    const float way = (on_floor(state.position) - mingling_.position(person)).norm();
    if (prop.purpose == Purpose::drink && prop.grip && !state.holder && way < least &&
        !is_spoken_for(prop.id, true))
      std::tie(least, nearest) = std::pair(way, &prop);
  }
  // The left, so that the right is free to greet and to gesture.
  if (nearest == nullptr ||
      !floor_.run_errand(attendees_.actor_id(person),
                         {HandleAction{.prop = nearest->id, .hand = Side::left, .is_any_hand = false}}, now,
                         "fetch a drink"))
    return false;
  attendees_.note(person, roles::Happening::moves, "to fetch " + nearest->id,
                  "it is alone, and has no drink");
  return true;
}

std::optional<double> Pastimes::appeal_of(const Place& seat, std::size_t person) const {
  if (!seat.seat_height || floor_.beyond_reach(seat.stand.position) > 1 || is_spoken_for(seat.name, false))
    return std::nullopt;
  double appeal = 0.6 - 0.1 * (seat.stand.position - mingling_.position(person)).norm();
  for (std::size_t actor = 0; actor < floor_.size(); ++actor) {
    const SeatChange* sitting = floor_.presence(actor).ground.seat_change_at(floor_.still_from(actor));
    if (sitting == nullptr || sitting->to == 0) continue;
    if (sitting->sit.seat == seat.name) return std::nullopt;
    if ((floor_.resting_middle(actor) - seat.stand.position).norm() > leisure.same_table) continue;
    // People sit with their friends, and not with strangers or with those whom they dislike.
    const std::optional<std::size_t> other = attendees_.person_of({static_cast<std::uint32_t>(actor)});
    appeal += other ? 8 * (mingling_.scores(person, *other).immediacy - 0.56) : -1;
  }
  return appeal;
}

bool Pastimes::take_seat(std::size_t person, Time now) {
  const Scenery* scenery = attendees_.program.scenery.get();
  std::size_t seated = 0;
  for (std::size_t other = 0; other < attendees_.size(); ++other)
    seated += mingling_.is_seated(other) ? 1 : 0;
  if (scenery == nullptr || 3 * (seated + 1) > attendees_.size()) return false;
  const Place* best = nullptr;
  double most = 0;
  for (const Place& seat : scenery->places) {
    if (const std::optional<double> appeal = appeal_of(seat, person); appeal > most)
      std::tie(most, best) = std::pair(*appeal, &seat);
  }
  Dice& dice = attendees_.dice(person, "pastimes");
  const double extraversion = attendees_.member(person).person.personality[social::Trait::extraversion];
  if (best == nullptr ||
      !dice.chance(static_cast<float>(leisure.weariness * (1.5 - extraversion) * std::max(1.0, 2 * most))))
    return false;
  const Result<AddedScript> added = floor_.run_errand(
      attendees_.actor_id(person), actions_to_sit(*best, *scenery, Stance::sit, 1), now, "take a seat");
  if (!added) return false;
  habits_[person].sits_until = added->end + dice.between(leisure.sitting);
  attendees_.note(person, roles::Happening::moves, "to sit on " + best->name,
                  most > 0.6 ? "it likes someone who sits there" : "it is alone, and the seat is near");
  return true;
}

bool Pastimes::find_something_to_do(std::size_t person, Time now) {
  if (mingling_.is_seated(person) || now + leisure.for_an_errand > attendees_.span.end ||
      attendees_.loans[person].keeps_feet({now, now + leisure.for_an_errand}))
    return false;
  return (allows(Pastime::drinks) && attendees_.dice(person, "pastimes").chance(leisure.thirst) &&
          fetch_drink(person, now)) ||
         (allows(Pastime::seats) && take_seat(person, now));
}

bool Pastimes::is_restless(std::size_t person, Time now) const {
  const auto found = habits_.find(person);
  return found != habits_.end() && found->second.sits_until && now > *found->second.sits_until &&
         mingling_.is_seated(person);
}

void Pastimes::get_up(std::size_t person, Time now) {
  const std::optional<Vector2> spot = strolling_.spot_on_floor(person);
  const bool has_risen =
      spot &&
      floor_.run_errand(attendees_.actor_id(person),
                        {WalkAction{.goal = Target{Vector3(spot->x(), 0, spot->y())}}}, now, "get up");
  habits_[person].sits_until = has_risen ? std::nullopt : std::optional(now + leisure.after_failure);
  if (has_risen) attendees_.note(person, roles::Happening::moves, "from its seat", "it has sat long enough");
}

void Pastimes::return_to_seat(std::size_t person, Time now) {
  const Actor& actor = attendees_.actor(person);
  if (!actor.seated || mingling_.is_seated(person) || now < habits_[person].next_try) return;
  habits_[person].next_try = now + leisure.after_failure;
  const Scenery* scenery = attendees_.program.scenery.get();
  const Place* seat = place_named(scenery, actor.seated->seat);
  if (seat != nullptr && is_spoken_for(seat->name, false)) return;
  const Vector2& spot = actor.start.position;
  std::vector<Action> actions =
      seat != nullptr ? actions_to_sit(*seat, *scenery, Stance::sit, 1)
                      : std::vector<Action>{WalkAction{.goal = Target{Vector3(spot.x(), 0, spot.y())},
                                                       .heading = actor.start.heading},
                                            *actor.seated};
  if (floor_.run_errand(attendees_.actor_id(person), std::move(actions), now, "return to the seat"))
    attendees_.note(person, roles::Happening::moves, "back to its seat", "the meeting goes on");
}

void Pastimes::sip(std::size_t person, Time now) {
  const Prop* drink = allows(Pastime::drinks) ? drink_of(person, now) : nullptr;
  if (drink == nullptr || mingling_.still_from(person) > now) return;
  Habits& habits = habits_[person];
  Dice& dice = attendees_.dice(person, "sips");
  if (!habits.next_sip) habits.next_sip = now + dice.between({seconds(1), leisure.between_sips.start});
  if (now < *habits.next_sip) return;
  Cue cue = attendees_.writer(GatheringTrack::errands)
                .cue(UseAction{drink->id, Purpose::drink}, Point::start, now, "sip");
  if (cue.end > attendees_.span.end || attendees_.loans[person].during({now, cue.end}) != nullptr) return;
  habits.sips_until = cue.end - leisure.lowering_glass;
  habits.next_sip = cue.end + dice.between(leisure.between_sips);
  floor_.pending.cues.emplace_back(attendees_.actor_id(person), std::move(cue));
}

Time Pastimes::sips_until(std::size_t person) const {
  const auto found = habits_.find(person);
  return found != habits_.end() ? found->second.sips_until : Time();
}

}  // namespace troupe::gatherings
