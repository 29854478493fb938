#include "runtime/stage/gatherings/filming.h"

namespace troupe::gatherings {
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
std::vector<Id<Actor>> circle_of(const Attendees& attendees, const Log& log, std::size_t speaker, Time time) {
  std::vector<Id<Actor>> circle;
  for (std::size_t person = 0; person < attendees.size(); ++person) {
    const auto activity = std::ranges::upper_bound(log.activities[person], time, {}, &Activity::end);
    if (activity == log.activities[person].end()) continue;
    const bool follows =
        (activity->kind == ActivityKind::listening || activity->kind == ActivityKind::attending) &&
        activity->partners.front() == speaker;
    if (person == speaker || follows) circle.push_back(attendees.gathering.cast[person].actor);
  }
  return circle;
}

/// Each act, with the reply to it if there is time. The strongest feelings are first.
std::vector<Highlight> highlights_of(const Attendees& attendees, const FloorPlan& floor, const Log& log) {
  std::vector<Highlight> found;
  for (std::size_t person = 0; person < attendees.size(); ++person) {
    const std::vector<Activity>& activities = log.activities[person];
    for (auto activity = activities.begin(); activity != activities.end(); ++activity) {
      if (activity->kind != ActivityKind::speaking) continue;
      Highlight moment{{activity->start, activity->end},
                       circle_of(attendees, log, person, (activity->start + activity->end) / 2)};
      moment.feeling = std::abs(activity->target.immediacy - 0.55) -
                       (moment.on.size() > 2 ? cutting_in.cost_of_a_circle : 0);
      const auto next = activity + 1;
      if (next != activities.end() && is_in_act(next->kind) && next->partners == activity->partners &&
          next->end - activity->start < cutting_in.longest)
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

Shots shots_for(const Attendees& attendees, const FloorPlan& floor, const Log& log) {
  Shots shots = attendees.program.shots ? *attendees.program.shots : Shots();
  dialogue::Spans covered;
  for (const ShotRun& run : runs_of(shots, attendees.program.duration)) {
    if (run.shot && shots.list[*run.shot].kind != ShotKind::automatic) covered.add(run.span);
  }
  const Time start = std::min(std::ranges::max(attendees.free_from), attendees.span.end);
  dialogue::Spans taken = covered;
  taken.add({Time(), start + cutting_in.opening});
  taken.add({attendees.span.end - cutting_in.shortest, Time::max()});
  std::map<std::vector<Id<Actor>>, int> seen;
  const std::vector<Highlight> highlights = highlights_of(attendees, floor, log);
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
  for (const Interval& free : covered.gaps_in({start, attendees.span.end}, Time(1)))
    shots.list.push_back({.kind = ShotKind::wide, .start = free.start, .end = free.end, .orbit = 0});
  return shots;
}

}  // namespace troupe::gatherings
