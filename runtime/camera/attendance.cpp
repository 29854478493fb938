#include "runtime/camera/attendance.h"

#include "runtime/motion/travel.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct Thresholds {
  float same_spot = 1;
  float in_the_wings = 2.5F;  ///< Of a walk from or to the side of a stage that has no door.
  Time step = std::chrono::milliseconds(40);
  Time longest = std::chrono::seconds(20);
};

constexpr Thresholds thresholds;

/// `change` is when the actor appears or vanishes, and the crossing is sought no farther than `limit`.
ThresholdCrossing crossing_of(Id<Actor> actor, const GroundTrack& ground, Time change, Time limit,
                              const Scenery* scenery) {
  ThresholdCrossing crossing{actor, change, ground.is_present_at(change)};
  const Vector2 spot = ground.place_at(change).position;
  float unseen = thresholds.in_the_wings;
  float nearest = thresholds.same_spot;
  for (const Place& place : scenery != nullptr ? std::span(scenery->places) : std::span<const Place>()) {
    const float off = (place.outside.value_or(place.stand.position) - spot).norm();
    if (off >= nearest || (crossing.way != nullptr && crossing.way->outside && !place.outside)) continue;
    nearest = off;
    crossing.way = &place;
    unseen = place.outside
                 ? std::min((on_floor(place.sight) - spot).norm(), (place.stand.position - spot).norm())
                 : 0;
  }
  const Time step = crossing.is_entrance ? thresholds.step : -thresholds.step;
  const Time most = std::min(std::chrono::abs(limit - change), thresholds.longest);
  for (Time time = change; std::chrono::abs(time - change) < most; time += step) {
    if ((ground.place_at(time).position - spot).norm() < unseen) continue;
    crossing.time = time;
    break;
  }
  return crossing;
}

}  // namespace

Attendance::Attendance(const Program& program) : stays_(program.actors.size()) {
  for (Id<Actor> id; id.index < program.actors.size(); ++id.index) {
    const Actor& actor = program.actors[id.index];
    std::vector<Interval>& stays = stays_[id.index];
    if (actor.is_present) stays.push_back({Time::min(), Time::max()});
    const GroundTrack& ground = grounds_.emplace_back(plan_travel(actor, program.library).ground);
    for (const Time change : ground.presence_changes) {
      const bool enters = stays.empty() || stays.back().end != Time::max();
      const Time limit = enters ? ground.next_presence_change(change) : std::max(stays.back().start, Time());
      const Time time =
          crossings_.emplace_back(crossing_of(id, ground, change, limit, program.scenery.get())).time;
      enters ? stays.push_back({time, Time::max()}) : void(stays.back().end = time);
    }
  }
  std::ranges::stable_sort(crossings_, {}, &ThresholdCrossing::time);
}

bool Attendance::is_in_view(Id<Actor> actor, Time time) const {
  return is_in_view(actor, {time, time + Time(1)});
}

bool Attendance::is_in_view(Id<Actor> actor, const Interval& span) const {
  const std::vector<Interval>& stays = stays_[actor.index];
  const auto stay = std::ranges::upper_bound(stays, span.start, {}, &Interval::end);
  return stay != stays.end() && stay->start < std::max(span.end, span.start + Time(1));
}

std::vector<Id<Actor>> Attendance::in_view_at(Time time) const {
  std::vector<Id<Actor>> found;
  for (Id<Actor> actor; actor.index < stays_.size(); ++actor.index) {
    if (is_in_view(actor, time)) found.push_back(actor);
  }
  return found;
}

}  // namespace troupe
