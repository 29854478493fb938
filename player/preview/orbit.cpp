#include "player/preview/orbit.h"

namespace troupe::preview {

Orbit Orbit::from(const Camera& camera) {
  const Vector3 way = camera.eye - camera.target;
  return {camera.target, way.norm(), heading_of(on_floor(way)), std::atan2(way.y(), on_floor(way).norm()),
          camera.field_of_view};
}

Orbit Orbit::around(const Performance& performance, Time time) {
  Eigen::AlignedBox2f floor;
  for (std::size_t actor = 0; actor < performance.program().actors.size(); ++actor) {
    if (performance.ground(actor).is_present_at(time))
      floor.extend(performance.place_at(actor, time).position);
  }
  if (floor.isEmpty()) floor.extend(Vector2(0, 0));
  const float spread = std::max(floor.sizes().x(), floor.sizes().y());
  return {.target = {floor.center().x(), 0.92F, floor.center().y()},
          .distance = 3.6F + 0.45F * spread + floor.sizes().y() / 2,
          .pitch = radians(spread > 2 ? 14 : 5)};
}

Camera Orbit::camera() const {
  const Vector2 level = turned({0, distance * std::cos(pitch)}, heading);
  return {target + Vector3(level.x(), distance * std::sin(pitch), level.y()), target, field_of_view};
}

void Orbit::turn(const Vector2& move) {
  heading -= pi * move.x();
  pitch = std::clamp(pitch + pi / 2 * move.y(), radians(-80), radians(80));
}

void Orbit::slide(const Vector2& move) {
  const Lens lens(camera());
  target += (move.y() * lens.up() - move.x() * lens.right()) / lens.scale_at(target);
}

void Orbit::zoom(float steps) { distance = std::clamp(distance * std::pow(0.88F, steps), 0.4F, 200.0F); }

}  // namespace troupe::preview
