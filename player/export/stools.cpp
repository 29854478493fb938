#include "player/export/stools.h"

#include "runtime/motion/sitting.h"

namespace troupe {

std::vector<Stool> stools_of(const Performance& performance) {
  std::vector<Stool> stools;
  for (std::size_t actor = 0; actor < performance.program().actors.size(); ++actor) {
    for (const SeatChange& change : performance.ground(actor).seat_changes) {
      const Placement place = performance.place_at(actor, change.start);
      const Vector2 position =
          place.position + turned({0, -seat_distance(performance.skeleton(actor))}, place.heading);
      const auto in_the_way = [&](const Stool& stool) { return (stool.position - position).norm() < 0.2F; };
      if (change.to > 0 && std::ranges::none_of(stools, in_the_way))
        stools.push_back({position, change.seat_height});
    }
  }
  return stools;
}

}  // namespace troupe
