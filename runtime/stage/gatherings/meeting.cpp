#include "runtime/stage/gatherings/meeting.h"

#include <fmt/core.h>

namespace troupe::gatherings {
namespace {

using social::ActPart;
using std::chrono::milliseconds;

struct Etiquette {
  Time parting = milliseconds(1500);
  Time before_leaving = milliseconds(1000);  ///< From the start of a parting to the first step.
  Time calling = milliseconds(2000);
  Time before_coming = milliseconds(900);  ///< From the start of a call.
  Time noticing = milliseconds(3200);      ///< A walk through the social zone.
  Time joining = milliseconds(6000);
  Time greeting = milliseconds(1900);
  Time greeting_ahead = milliseconds(1100);  ///< Of the last step.
  Time speaking_ahead = milliseconds(600);
  Time between_turns = milliseconds(250);
  std::size_t largest_circle = 4;  ///< That someone still joins.
  float within_reach = 5;          ///< Metres.
  double warmth = 0.55;            ///< Of Immediacy: the least toward someone whose circle one joins unasked.
  double coolness = 0.45;          ///< Of Immediacy: no one joins a circle with someone below it.
};

constexpr Etiquette etiquette;

}  // namespace

Meetings::Meetings(const Attendees& attendees, Mingling& mingling, Agenda& agenda,
                   std::function<bool(std::size_t)> is_engaged)
    : attendees_(attendees), mingling_(mingling), agenda_(agenda), is_engaged_(std::move(is_engaged)) {}

Time Meetings::leave(std::size_t person, Time now) {
  const People others = mingling_.companions(person);
  mingling_.detach(person);
  if (others.empty()) return now;
  agenda_.begin(person, now, ActivityKind::parting, others);
  agenda_.idle(person, now + etiquette.parting);
  for (const std::size_t other : others) {
    if (is_engaged_(other)) continue;
    agenda_.begin(other, now + etiquette.between_turns, ActivityKind::parting, {person});
    agenda_.idle(other, now + etiquette.between_turns + etiquette.parting);
  }
  return now + etiquette.before_leaving;
}

bool Meetings::is_welcome(std::size_t person, const People& circle) const {
  const auto gets_on_with_all = [&](std::size_t one) {
    return std::ranges::all_of(circle, [&](std::size_t other) {
      return one == other || std::min(mingling_.scores(one, other).immediacy,
                                      mingling_.scores(other, one).immediacy) >= etiquette.coolness;
    });
  };
  return circle.size() < etiquette.largest_circle && gets_on_with_all(person) &&
         std::ranges::all_of(circle, gets_on_with_all);
}

bool Meetings::join_a_circle(std::size_t person, Time now) {
  std::pair<double, People> best{etiquette.warmth, {}};
  for (std::size_t other = 0; other < attendees_.size(); ++other) {
    People circle = mingling_.companions(other);
    circle.insert(circle.begin(), other);
    const auto is_open = [&](std::size_t each) {
      const std::optional<ActPart>& act = agenda_.last(each).act;
      return mingling_.still_from(each) <= now &&
             !attendees_.loans[each].keeps_feet({now, now + etiquette.joining}) &&
             !(act && area_of(act->category) == social::Area::negative);
    };
    const double warmth = mingling_.scores(person, other).immediacy;
    if (other != person && circle.size() > 1 && warmth > best.first && std::ranges::all_of(circle, is_open) &&
        is_welcome(person, circle) &&
        (mingling_.position(other) - mingling_.position(person)).norm() < etiquette.within_reach)
      best = {warmth, std::move(circle)};
  }
  const People& circle = best.second;
  if (circle.empty() || !mingling_.form_ring(circle, {person}, now)) return false;
  mingling_.unite(person, circle.front());
  const Time arrival = std::max(now, mingling_.still_from(person) - etiquette.greeting_ahead);
  agenda_.begin(person, now, ActivityKind::approaching, {circle.front()});
  agenda_.begin(person, arrival, ActivityKind::greeting, {circle.front()});
  agenda_.idle(person, arrival + etiquette.greeting);
  for (const std::size_t other : circle) note_greeted(person, other);
  attendees_.note(person, roles::Happening::moves, "to the circle of " + attendees_.actor(circle.front()).id,
                  fmt::format("it is alone and welcome there, and its Immediacy is {:.2f}", best.first));
  return true;
}

std::optional<Time> Meetings::bring_together(std::size_t initiator, std::size_t receiver, const ActPart& act,
                                             Time now) {
  const auto ready = [&] {
    return std::max({now, mingling_.still_from(initiator), mingling_.still_from(receiver)});
  };
  if (mingling_.are_together(initiator, receiver)) {
    // They talk on while they shift.
    if (ready() == now &&
        (mingling_.is_back_turned(initiator, receiver) ||
         (mingling_.companions(initiator).size() == 1 && mingling_.is_ill_placed(initiator, receiver, act))))
      mingling_.pair_up(initiator, receiver, act, now);
    return now;
  }
  const People left = mingling_.companions(initiator);
  const Time free = left.empty() ? now : now + etiquette.before_leaving;
  People circle = mingling_.companions(receiver);
  circle.insert(circle.begin(), receiver);
  const bool joins = circle.size() > 1 && std::none_of(circle.begin() + 1, circle.end(), is_engaged_) &&
                     area_of(act.category) != social::Area::negative && is_welcome(initiator, circle) &&
                     !mingling_.is_seated(initiator) && mingling_.form_ring(circle, {initiator}, free);
  if (!joins && !mingling_.pair_up(initiator, receiver, act, free)) return std::nullopt;
  leave(initiator, now);
  const Time noticed = std::max(now + etiquette.between_turns, ready() - etiquette.noticing);
  if (!joins) leave(receiver, now + etiquette.between_turns);
  mingling_.unite(initiator, receiver);
  if (left.size() > 2) mingling_.form_ring(left, {}, free + etiquette.parting);
  agenda_.begin(initiator, left.empty() ? now : now + etiquette.parting, ActivityKind::approaching,
                {receiver}, act);
  agenda_.begin(
      receiver,
      std::max(noticed,
               joins || circle.size() == 1 ? now : now + etiquette.between_turns + etiquette.parting),
      ActivityKind::approaching, {initiator}, act.as_received());
  return ready();
}

std::optional<Time> Meetings::call_together(std::size_t initiator, const People& hearers, const ActPart& act,
                                            Time now) {
  People settled = mingling_.companions(initiator);
  People called = hearers;
  std::erase_if(called, [&](std::size_t hearer) { return mingling_.are_together(initiator, hearer); });
  if (called.empty()) return now;
  settled.insert(settled.begin(), initiator);
  const bool have_come =
      mingling_.form_ring(settled, called, now + etiquette.before_coming, std::pair(initiator, act));
  Time ready = now + etiquette.calling;
  for (const std::size_t hearer : called) {
    // Where there is no room for a ring, they listen from where they are.
    if (have_come) {
      leave(hearer, now);
      mingling_.unite(hearer, initiator);
    }
    agenda_.begin(hearer, now + etiquette.between_turns, ActivityKind::approaching, {initiator},
                  act.as_received());
    ready = std::max(ready, mingling_.still_from(hearer));
  }
  agenda_.begin(initiator, now, ActivityKind::calling, called, act);
  agenda_.begin(initiator, now + etiquette.calling, ActivityKind::approaching, called, act);
  return std::max(ready, mingling_.still_from(initiator));
}

Time Meetings::greet(std::size_t initiator, const People& hearers, const ActPart& act, Time ready, Time now) {
  People unmet = hearers;
  std::erase_if(unmet, [&](std::size_t hearer) { return have_greeted(initiator, hearer); });
  if (unmet.empty()) return std::max(now, ready - etiquette.speaking_ahead);
  const Time start = std::max(now, ready - etiquette.greeting_ahead);
  agenda_.begin(initiator, start, ActivityKind::greeting, unmet, act);
  for (const std::size_t hearer : unmet) {
    agenda_.begin(hearer, start + etiquette.between_turns, ActivityKind::greeting, {initiator},
                  act.as_received());
    note_greeted(initiator, hearer);
  }
  return start + etiquette.greeting;
}

void Meetings::take_turn(std::size_t initiator, const People& hearers, const ActPart& act,
                         const Interval& span) {
  agenda_.begin(initiator, span.start, ActivityKind::speaking, hearers, act);
  agenda_.idle(initiator, span.end);
  for (const std::size_t hearer : hearers) {
    agenda_.begin(hearer, span.start, ActivityKind::listening, {initiator}, act.as_received());
    agenda_.idle(hearer, span.end);
  }
  for (const std::size_t other : mingling_.companions(initiator)) {
    if (is_engaged_(other)) continue;
    agenda_.begin(other, span.start + etiquette.between_turns, ActivityKind::attending,
                  {initiator, hearers.front()});
    agenda_.idle(other, span.end);
  }
}

std::optional<Time> Meetings::stage(std::size_t initiator, const People& hearers, const ActPart& act,
                                    Time now) {
  if (attendees_.is_meeting()) return now;
  const std::optional<Time> ready = hearers.size() == 1 ? bring_together(initiator, hearers.front(), act, now)
                                                        : call_together(initiator, hearers, act, now);
  if (!ready) return std::nullopt;
  return greet(initiator, hearers, act, *ready, now);
}

}  // namespace troupe::gatherings
