#include "runtime/stage/gatherings/mingling.h"

#include <numeric>

#include "runtime/stage/gatherings/layout.h"

namespace troupe::gatherings {
namespace {

using social::ActPart;
using social::Scores;

/// Lengths are metres.
struct Manners {
  float across_a_table = 1.7F;
  float widest_berth = 1.2F;
  float worth_a_retreat = 0.15F;
  float worth_a_move = 0.4F;      ///< Between two who are together.
  float worth_a_shuffle = 0.18F;  ///< In a ring.
  float worth_a_turn = radians(25);
  Time making_ready = std::chrono::milliseconds(1700);  ///< A host turns this long before the other is there.
  double sway_of_demeanour = 0.2;                       ///< On a score.
  double strolling = 0.85;
  double user_pace = 1.25;  ///< Who would not want to wait for a stroll.
};

constexpr Manners manners;

}  // namespace

People Mingling::companions(std::size_t person) const {
  People others;
  for (std::size_t other = 0; other < attendees_.size(); ++other) {
    if (other != person && are_together(person, other)) others.push_back(other);
  }
  return others;
}

bool Mingling::is_back_turned(std::size_t a, std::size_t b) const {
  return is_behind_seat(floor_, attendees_.actor_index(a), position(b)) ||
         is_behind_seat(floor_, attendees_.actor_index(b), position(a));
}

Scores Mingling::scores(std::size_t self, std::size_t other, std::optional<ActPart> part) const {
  Scores scores =
      scores_toward(attendees_.state, attendees_.member_index(self), attendees_.member_index(other), part);
  const Disposition& disposition = attendees_.custody(self).disposition;
  scores.immediacy =
      std::clamp(scores.immediacy + manners.sway_of_demeanour * disposition.affiliation, 0.0, 1.0);
  scores.relaxation =
      std::clamp(scores.relaxation + manners.sway_of_demeanour * disposition.status, 0.0, 1.0);
  return scores;
}

WalkRequest Mingling::request_of(std::size_t person, const Placement& goal, Time earliest,
                                 const Scores& scores) const {
  const social::Style& style = attendees_.style(person);
  // The lively and the tense walk faster.
  const double pace = attendees_.is_driven(person) ? manners.user_pace
                                                   : manners.strolling + 0.4 * (scores.responsiveness - 0.5) +
                                                         0.3 * (0.5 - scores.relaxation);
  WalkRequest request{attendees_.actor_index(person),
                      goal,
                      earliest,
                      style.walk.value_or(WalkStyle::normal),
                      pace * style.walk_speed,
                      avoidance_weights(style, scores),
                      std::vector(floor_.size(), static_cast<float>(style.min_distance))};
  for (std::size_t other = 0; other < attendees_.size(); ++other) {
    if (other == person) continue;
    const double wanted =
        wanted_distance(social::pair_distance(this->scores(person, other).immediacy), style);
    request.personal_space[attendees_.actor_index(other)] =
        std::min(static_cast<float>(wanted), manners.widest_berth);
  }
  for (const FloorPlan::Talk& talk : floor_.talks()) {
    if (std::ranges::count(talk.actors, request.actor) == 0) request.talks.push_back(talk.patch);
  }
  return request;
}

bool Mingling::run(const WalkRequest& request, const std::string& rule) {
  const std::optional<Way> way = floor_.is_seated(request.actor) ? std::nullopt : steer(floor_, request);
  const Loans& loans = attendees_.loans[*attendees_.person_of({static_cast<std::uint32_t>(request.actor)})];
  if (!way || loans.keeps_feet({way->route.start, way->route.end() + director_tick})) return false;
  floor_.commit(request.actor, *way, rule);
  return true;
}

bool Mingling::go_to(std::size_t person, const Placement& goal, Time earliest, const std::string& rule) {
  return run(request_of(person, goal, earliest, scores_alone(attendees_.member(person))), rule);
}

float Mingling::wished_distance(std::size_t initiator, std::size_t receiver, const ActPart& act) const {
  const double usual = social::pair_distance((scores(initiator, receiver, act).immediacy +
                                              scores(receiver, initiator, act.as_received()).immediacy) /
                                             2);
  // Each one's demeanour has a say of a quarter.
  const auto own = [&](std::size_t person) {
    return attendees_.custody(person).disposition.distance.value_or(usual);
  };
  return static_cast<float>((2 * usual + own(initiator) + own(receiver)) / 4);
}

bool Mingling::is_ill_placed(std::size_t initiator, std::size_t receiver, const ActPart& act) const {
  const double agreed = agreed_distance(wished_distance(initiator, receiver, act),
                                        attendees_.style(initiator), attendees_.style(receiver));
  const Vector2 across = position(receiver) - position(initiator);
  const float aside =
      std::abs(wrap_angle(heading_of(across) - floor_.rest(attendees_.actor_index(initiator)).heading));
  // What is left of a ring may stand one behind the other.
  if (std::abs(across.x()) < 0.35F * across.norm()) return true;
  const bool is_hostile = act.category == social::Category::show_antagonism;
  return std::abs(across.norm() - agreed) > manners.worth_a_move * std::max(1.0, agreed) ||
         aside > radians(is_hostile ? 30 : 95);
}

bool Mingling::pair_up(std::size_t initiator, std::size_t receiver, const ActPart& act, Time earliest) {
  if (is_seated(initiator) && is_seated(receiver)) return true;
  const std::array both = {scores(initiator, receiver, act), scores(receiver, initiator, act.as_received())};
  const float wished = wished_distance(initiator, receiver, act);
  const social::Arrangement arrangement =
      choose_arrangement(both[0], both[1], attendees_.dice(initiator, "arrangements").roll(),
                         attendees_.style(initiator), attendees_.style(receiver));
  const std::size_t mover = is_seated(initiator) ? receiver : initiator;
  const std::size_t host = mover == initiator ? receiver : initiator;
  const auto distance =
      static_cast<float>(agreed_distance(wished, attendees_.style(mover), attendees_.style(host)));
  const float crowding = distance - static_cast<float>(wanted_distance(wished, attendees_.style(mover)));
  const PairWish wish{attendees_.actor_index(mover),
                      attendees_.actor_index(host),
                      distance,
                      crowding > manners.worth_a_retreat ? std::min(crowding, 0.45F) : 0,
                      turns_of(arrangement),
                      {radians(static_cast<float>(attendees_.style(mover).deviation)),
                       radians(static_cast<float>(attendees_.style(host).deviation))},
                      attendees_.is_driven(host)};
  if (const auto spot = are_together(mover, host) || is_seated(host) || attendees_.is_driven(host)
                            ? std::nullopt
                            : roomier_spot(floor_, wish.host, wish.mover))
    go_to(host, {*spot, heading_of(position(mover) - *spot)}, earliest, "step aside");
  std::vector<PairLayout> layouts = pair_layouts(floor_, wish);
  // A table may stand where one would, and then they talk across it.
  for (PairWish further = wish; is_seated(host) && further.distance < manners.across_a_table;) {
    further.distance += manners.worth_a_move;
    std::ranges::copy(pair_layouts(floor_, further), std::back_inserter(layouts));
  }
  for (const PairLayout& layout : layouts) {
    WalkRequest request = request_of(mover, layout.mover, earliest, both[mover == initiator ? 0 : 1]);
    request.via = layout.via;
    request.personal_space[wish.host] = 0;
    if (!run(request, "approach")) continue;
    if (is_seated(host) || wish.host_stays) return true;
    const bool retreats = layout.host.position != position(host);
    const Time ready = std::max(earliest, still_from(mover) - manners.making_ready / (retreats ? 2 : 1));
    if (run(request_of(host, layout.host, ready, Scores()), retreats ? "step back" : "turn to the other"))
      log_.settlings.push_back(
          {std::max({earliest, still_from(mover), still_from(host)}), {mover, host}, distance, arrangement});
    return true;
  }
  return false;
}

bool Mingling::form_ring(const People& settled, const People& newcomers, Time earliest,
                         std::optional<std::pair<std::size_t, ActPart>> act) {
  People all = settled;
  all.insert(all.end(), newcomers.begin(), newcomers.end());
  const social::Spacing spacing = attendees_.gathering.spacing;
  const auto immediacy = [&](std::size_t self, std::size_t other) {
    const bool is_party = act && (act->first == self || act->first == other);
    return scores(self, other,
                  !is_party ? std::nullopt
                            : std::optional(act->first == self ? act->second : act->second.as_received()))
        .immediacy;
  };
  RingWish wish{.is_between_neighbours = spacing == social::Spacing::measured};
  wish.distance = [&](std::size_t a, std::size_t b) {
    const double usual = group_distance((immediacy(all[a], all[b]) + immediacy(all[b], all[a])) / 2, spacing);
    return static_cast<float>(
        std::max(usual, agreed_distance(usual, attendees_.style(all[a]), attendees_.style(all[b]))));
  };
  for (std::size_t i = 0; i < all.size(); ++i) {
    wish.actors.push_back(attendees_.actor_index(all[i]));
    wish.mobility.push_back(
        is_seated(all[i]) || (i < settled.size() && attendees_.is_driven(all[i])) ||
                attendees_.loans[all[i]].keeps_feet({earliest, earliest + manners.making_ready})
            ? 0
        : i < settled.size() ? 0.3F
                             : 1);
  }
  const std::optional<std::vector<Vector2>> places = ring_layout(floor_, wish);
  if (!places) return false;
  const Vector2 centre =
      std::accumulate(places->begin(), places->end(), Vector2(0, 0)) / static_cast<float>(all.size());
  float longest = 0;
  for (std::size_t i = settled.size(); i < all.size(); ++i)
    longest = std::max(longest, ((*places)[i] - position(all[i])).norm());
  const Time making_room = earliest + std::max(Time(), from_seconds(longest) - manners.making_ready);
  // One may have to wait for a neighbour to have made room.
  std::vector<bool> is_there(all.size());
  for (int attempt = 0; attempt < 2; ++attempt) {
    for (std::size_t i = 0; i < all.size(); ++i) {
      const Vector2 focus = act && all[i] != act->first ? Vector2((centre + places->front()) / 2) : centre;
      Placement goal{(*places)[i], heading_of(focus - (*places)[i]) +
                                       radians(static_cast<float>(attendees_.style(all[i]).deviation))};
      const Placement now = floor_.rest(wish.actors[i]);
      if ((goal.position - now.position).norm() < manners.worth_a_shuffle) goal.position = now.position;
      is_there[i] = is_there[i] || wish.mobility[i] == 0 ||
                    (goal.position == now.position &&
                     std::abs(wrap_angle(goal.heading - now.heading)) < manners.worth_a_turn);
      if (is_there[i]) continue;
      WalkRequest request = request_of(all[i], goal, i < settled.size() ? making_room : earliest,
                                       scores(all[i], all[i == 0 ? 1 : 0]));
      for (const std::size_t actor : wish.actors) request.personal_space[actor] = 0;
      is_there[i] = run(request, i < settled.size() ? "make room" : "join");
    }
  }
  return std::all_of(is_there.begin() + std::ssize(settled), is_there.end(), std::identity());
}

void Mingling::step_back(std::size_t person, Time now) {
  const std::size_t actor = attendees_.actor_index(person);
  const Placement place = floor_.rest(actor);
  const auto least = static_cast<float>(attendees_.style(person).min_distance);
  for (std::size_t other = 0; other < attendees_.size(); ++other) {
    const Vector2 away = place.position - position(other);
    // Companions have agreed on their distance.
    if (are_together(person, other) || still_from(other) > now ||
        away.norm() > least - manners.worth_a_retreat / 2)
      continue;
    const Vector2 spot = place.position + away.normalized() * std::min(least + 0.1F - away.norm(), 0.45F);
    const std::array crowding = {attendees_.actor_index(other)};
    if (spare_room(floor_, actor, spot, crowding) > 0) go_to(person, {spot, place.heading}, now, "step back");
    return;
  }
}

}  // namespace troupe::gatherings
