#include "player/export/stools.h"

#include "runtime/motion/sitting.h"
#include "runtime/program/scenery.h"

namespace troupe {
namespace {

bool has_seat_at(const Program& program, const Vector2& position) {
  return program.scenery && std::ranges::any_of(program.scenery->places, [&](const Place& place) {
           return place.seat_height && (place.stand.position - position).norm() < 0.35F;
         });
}

/// When an actor last stood on a stool's spot before sitting down, if it did in the ten minutes before.
std::optional<Time> last_time_on(const Performance& performance, std::size_t actor, const Vector2& spot,
                                 Time sitting) {
  constexpr Time step = std::chrono::milliseconds(40);
  const Time earliest = std::max<Time>(sitting - std::chrono::minutes(10), Time());
  const float too_near = 0.9F * seat_distance(performance.skeleton(actor));
  for (Time time = sitting - step; time >= earliest; time -= step) {
    if ((performance.place_at(actor, time).position - spot).norm() < too_near) return time;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Stool> stools_of(const Performance& performance) {
  std::vector<Stool> stools;
  for (std::size_t actor = 0; actor < performance.program().actors.size(); ++actor) {
    for (const SeatChange& change : performance.ground(actor).seat_changes) {
      const Placement place = performance.place_at(actor, std::max(change.start, Time()));
      const Vector2 position =
          place.position + turned({0, -seat_distance(performance.skeleton(actor))}, place.heading);
      const auto in_the_way = [&](const Stool& stool) { return (stool.position - position).norm() < 0.2F; };
      if (change.to > 0 && change.sit.stance == Stance::sit && change.sit.seat.empty() &&
          std::ranges::none_of(stools, in_the_way) && !has_seat_at(performance.program(), position))
        stools.push_back(
            {position, change.seat_height, last_time_on(performance, actor, position, change.start)});
    }
  }
  return stools;
}

}  // namespace troupe
