#include "runtime/stage/encounters/filming.h"

namespace troupe::encounters {
namespace {

using std::chrono::milliseconds;

struct CuttingIn {
  Time opening = milliseconds(5000);
  Time shortest_wide = milliseconds(4000);
  Time shortest = milliseconds(2600);
  Time longest = milliseconds(7000);
  float clear_ground = 0.4F;  ///< Metres round the two, and twice that toward the audience.
};

constexpr CuttingIn cutting_in;

struct Highlight {
  Interval span;
  std::array<std::size_t, 2> people;
  double feeling;
};

bool is_undisturbed(const Highlight& moment, const Company& company, const FloorPlan& floor) {
  const auto at = [&](std::size_t actor, Time time) {
    return floor.presence(actor).ground.place_at(time).position;
  };
  const std::array pair = {company.actor_index(moment.people[0]), company.actor_index(moment.people[1])};
  const Vector2 middle = (at(pair[0], moment.span.end) + at(pair[1], moment.span.end)) / 2;
  const float reach = (at(pair[0], moment.span.end) - middle).norm() + cutting_in.clear_ground;
  for (std::size_t actor = 0; actor < floor.size(); ++actor) {
    for (Time time = moment.span.start; time < moment.span.end; time += milliseconds(500)) {
      const Vector2 offset = at(actor, time) - middle;
      const bool is_in_the_way =
          offset.norm() < reach || (offset.y() > 0 && offset.y() < 2 * reach && std::abs(offset.x()) < reach);
      if (std::ranges::count(pair, actor) > 0 ? (at(actor, time) - at(actor, moment.span.end)).norm() > 0.6F
                                              : is_in_the_way)
        return false;
    }
  }
  return true;
}

/// Each act between two, with the reply to it if there is time.
std::vector<Highlight> highlights_of(const Company& company, const FloorPlan& floor, const Log& log) {
  std::vector<Highlight> found;
  for (std::size_t person = 0; person < company.size(); ++person) {
    const std::vector<Spell>& spells = log.spells[person];
    for (auto spell = spells.begin(); spell != spells.end(); ++spell) {
      if (spell->activity != Activity::speaking || spell->partners.size() > 1) continue;
      Highlight moment{{spell->start, spell->end},
                       {person, spell->partners.front()},
                       std::abs(spell->target.immediacy - 0.55)};
      const auto next = spell + 1;
      if (next != spells.end() && is_in_act(next->activity) && next->partners == spell->partners &&
          next->end - spell->start < cutting_in.longest)
        moment.span.end = next->end;
      if (moment.span.end - moment.span.start >= cutting_in.shortest &&
          is_undisturbed(moment, company, floor))
        found.push_back(moment);
    }
  }
  std::ranges::stable_sort(found, std::greater(), &Highlight::feeling);
  return found;
}

}  // namespace

Shots shots_for(const Company& company, const FloorPlan& floor, const Log& log) {
  Shots shots = company.program.shots ? *company.program.shots : Shots();
  acting::Spans written;
  for (const ShotRun& run : runs_of(shots, company.program.duration)) {
    if (run.shot && shots.list[*run.shot].kind != ShotKind::automatic) written.add(run.span);
  }
  const Time start =
      std::max(company.span.start, company.free_from.empty() ? Time() : std::ranges::max(company.free_from));
  acting::Spans taken = written;
  taken.add({Time(), start + cutting_in.opening});
  taken.add({company.span.end - cutting_in.shortest, Time::max()});
  std::map<std::pair<std::size_t, std::size_t>, int> seen;
  const std::vector<Highlight> highlights = highlights_of(company, floor, log);
  // Every pair has its turn before any has a second.
  for (int round = 0; round < 3; ++round) {
    for (const Highlight& moment : highlights) {
      int& count = seen[std::minmax(moment.people[0], moment.people[1])];
      if (count > round || taken.overlaps(moment.span)) continue;
      ++count;
      taken.add({moment.span.start - cutting_in.shortest_wide, moment.span.end + cutting_in.shortest_wide});
      written.add(moment.span);
      shots.list.push_back(
          {ShotKind::two_shot,
           moment.span.start,
           moment.span.end,
           {company.gathering.cast[moment.people[0]].actor, company.gathering.cast[moment.people[1]].actor}});
    }
  }
  for (const Interval& free : written.gaps_in({start, company.span.end}, Time(1)))
    shots.list.push_back({.kind = ShotKind::wide, .start = free.start, .end = free.end, .orbit = 0});
  return shots;
}

}  // namespace troupe::encounters
