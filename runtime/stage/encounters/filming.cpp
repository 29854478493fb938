#include "runtime/stage/encounters/filming.h"

namespace troupe::encounters {
namespace {

using std::chrono::milliseconds;

/// Lengths are metres.
struct CuttingIn {
  Time opening = milliseconds(4000);
  Time shortest_wide = milliseconds(3500);
  Time shortest = milliseconds(2600);
  Time longest = milliseconds(8000);
  float stillness = 0.6F;
  float clear_ground = 0.9F;       ///< Round each subject, of walkers.
  double cost_of_a_circle = 0.15;  ///< In feeling: some of it are seen from behind.
};

constexpr CuttingIn cutting_in;

struct Highlight {
  Interval span;
  std::vector<Id<Actor>> on;  ///< In order.
  double feeling = 0;
};

bool is_undisturbed(const Highlight& moment, const FloorPlan& floor) {
  const auto at = [&](std::size_t actor, Time time) {
    return floor.presence(actor).ground.place_at(time).position;
  };
  for (std::size_t actor = 0; actor < floor.size(); ++actor) {
    for (Time time = moment.span.start; time < moment.span.end; time += milliseconds(500)) {
      const auto is_passed = [&](Id<Actor> subject) {
        return (at(subject.index, time) - at(actor, time)).norm() < cutting_in.clear_ground;
      };
      if ((at(actor, time) - at(actor, moment.span.end)).norm() > cutting_in.stillness &&
          std::ranges::any_of(moment.on, is_passed))
        return false;
    }
  }
  return true;
}

/// The speaker, and all who follow it.
std::vector<Id<Actor>> circle_of(const Company& company, const Log& log, std::size_t speaker, Time time) {
  std::vector<Id<Actor>> circle;
  for (std::size_t person = 0; person < company.size(); ++person) {
    const auto spell = std::ranges::upper_bound(log.spells[person], time, {}, &Spell::end);
    if (spell == log.spells[person].end()) continue;
    const bool follows = (spell->activity == Activity::listening || spell->activity == Activity::attending) &&
                         spell->partners.front() == speaker;
    if (person == speaker || follows) circle.push_back(company.gathering.cast[person].actor);
  }
  return circle;
}

/// Each act, with the reply to it if there is time. The strongest feelings are first.
std::vector<Highlight> highlights_of(const Company& company, const FloorPlan& floor, const Log& log) {
  std::vector<Highlight> found;
  for (std::size_t person = 0; person < company.size(); ++person) {
    const std::vector<Spell>& spells = log.spells[person];
    for (auto spell = spells.begin(); spell != spells.end(); ++spell) {
      if (spell->activity != Activity::speaking) continue;
      Highlight moment{{spell->start, spell->end},
                       circle_of(company, log, person, (spell->start + spell->end) / 2)};
      moment.feeling =
          std::abs(spell->target.immediacy - 0.55) - (moment.on.size() > 2 ? cutting_in.cost_of_a_circle : 0);
      const auto next = spell + 1;
      if (next != spells.end() && is_in_act(next->activity) && next->partners == spell->partners &&
          next->end - spell->start < cutting_in.longest)
        moment.span.end = next->end;
      if (moment.on.size() > 1 && moment.span.end - moment.span.start >= cutting_in.shortest &&
          is_undisturbed(moment, floor))
        found.push_back(std::move(moment));
    }
  }
  std::ranges::stable_sort(found, std::greater(), &Highlight::feeling);
  return found;
}

}  // namespace

Shots shots_for(const Company& company, const FloorPlan& floor, const Log& log) {
  Shots shots = company.program.shots ? *company.program.shots : Shots();
  acting::Spans covered;
  for (const ShotRun& run : runs_of(shots, company.program.duration)) {
    if (run.shot && shots.list[*run.shot].kind != ShotKind::automatic) covered.add(run.span);
  }
  const Time start = std::min(std::ranges::max(company.free_from), company.span.end);
  acting::Spans taken = covered;
  taken.add({Time(), start + cutting_in.opening});
  taken.add({company.span.end - cutting_in.shortest, Time::max()});
  std::map<std::vector<Id<Actor>>, int> seen;
  const std::vector<Highlight> highlights = highlights_of(company, floor, log);
  // Every circle has its turn before any has a second.
  for (const int most : {1, 2, std::numeric_limits<int>::max()}) {
    for (const Highlight& moment : highlights) {
      if (seen[moment.on] >= most || taken.overlaps(moment.span)) continue;
      ++seen[moment.on];
      taken.add({moment.span.start - cutting_in.shortest_wide, moment.span.end + cutting_in.shortest_wide});
      covered.add(moment.span);
      shots.list.push_back({ShotKind::two_shot, moment.span.start, moment.span.end, moment.on});
    }
  }
  for (const Interval& free : covered.gaps_in({start, company.span.end}, Time(1)))
    shots.list.push_back({.kind = ShotKind::wide, .start = free.start, .end = free.end, .orbit = 0});
  return shots;
}

}  // namespace troupe::encounters
