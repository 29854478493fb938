#include "runtime/camera/sight_lines.h"

namespace troupe {

bool covers(const Ball& other, const Ball& subject, const Vector3& eye) {
  const Vector3 sight = subject.centre - eye;
  const float along = std::max((other.centre - eye).dot(sight) / sight.squaredNorm(), 0.0F);
  return along < 1 && (eye + along * sight - other.centre).norm() < other.radius + along * subject.radius;
}

bool covers(const Silhouette& other, const Ball& subject, const Vector3& eye) {
  if (!other.is_seen) return false;
  return covers(other.head, subject, eye) ||
         std::ranges::any_of(other.trunk, [&](const Ball& part) { return covers(part, subject, eye); });
}

bool lies_between(const Obstacle& obstacle, float margin, const Vector3& from, const Vector3& to) {
  const Vector3 start = seen_from(obstacle.place, from);
  const Vector3 way = seen_from(obstacle.place, to) - start;
  const Vector3 low(-obstacle.half_size.x(), obstacle.bottom, -obstacle.half_size.y());
  const Vector3 high(obstacle.half_size.x(), obstacle.top, obstacle.half_size.y());
  float enters = 0;
  float leaves = 1;
  for (Eigen::Index axis = 0; axis < 3; ++axis) {
    const float below = low[axis] - margin - start[axis];
    const float above = high[axis] + margin - start[axis];
    if (std::abs(way[axis]) < 1e-6F) {
      if (below > 0 || above < 0) return false;
      continue;
    }
    enters = std::max(enters, std::min(below / way[axis], above / way[axis]));
    leaves = std::min(leaves, std::max(below / way[axis], above / way[axis]));
  }
  return enters <= leaves;
}

std::vector<Obstacle> blockers_of(const Scenery& scenery) {
  constexpr float lowest_face = 0.9F;
  constexpr float highest_lens = 2.6F;
  constexpr float smallest = 0.07F;
  constexpr float largest = 2.5F;
  std::vector<Obstacle> blockers = scenery.obstacles;
  std::erase_if(blockers, [&](const Obstacle& each) {
    const Prop* prop = prop_named(&scenery, each.name);
    // A model's outer walls are not drawn from behind.
    const auto is_part_of = [&](const Wall& wall) {
      const float inward =
          turned(on_floor(wall.normal()), -each.place.heading).cwiseAbs().dot(each.half_size);
      return wall.signedDistance({each.place.position.x(), 1, each.place.position.y()}) + inward < smallest;
    };
    return prop != nullptr ? prop->grip.has_value()
                           : scenery.set_model && scenery.structure &&
                                 std::ranges::any_of(scenery.structure->walls, is_part_of);
  });
  for (const Solid& solid :
       scenery.structure ? std::span(scenery.structure->solids) : std::span<const Solid>()) {
    const Vector3 half = solid.rotation.toRotationMatrix().cwiseAbs() * solid.half_size *
                         (solid.form == SolidForm::ball ? 0.75F : 1);
    const Obstacle box{"",
                       {on_floor(solid.centre)},
                       on_floor(half),
                       solid.centre.y() - half.y(),
                       solid.centre.y() + half.y()};
    const auto holds_it = [&](const Obstacle& other) {
      return other.top + smallest > box.top && lies_between(other, 0, solid.centre, solid.centre);
    };
    if (!solid.wall && box.top > lowest_face && box.bottom < highest_lens && half.maxCoeff() > smallest &&
        box.half_size.maxCoeff() < largest && std::ranges::none_of(blockers, holds_it))
      blockers.push_back(box);
  }
  return blockers;
}

}  // namespace troupe
