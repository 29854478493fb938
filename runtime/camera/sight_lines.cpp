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

}  // namespace troupe
