#include "runtime/camera/face_size.h"

#include "runtime/camera/lens.h"
#include "runtime/camera/sight_lines.h"

namespace troupe {
namespace {

constexpr float widest_seen_face = radians(75);
constexpr float wall_thickness = 0.2F;

bool is_hidden_by_set(const Scenery& scenery, const Vector3& eye, const Vector3& head) {
  const auto walls = scenery.structure ? std::span(scenery.structure->walls) : std::span<const Wall>();
  const auto is_beyond = [&](const Wall& wall) {
    return wall.signedDistance(eye) > 0 && wall.signedDistance(head) < -wall_thickness;
  };
  const auto blocks = [&](const Obstacle& obstacle) {
    if (!lies_between(obstacle, 0, eye, head) || lies_between(obstacle, 0, head, head)) return false;
    // A wall is not drawn from behind, and a thing that can be carried may be elsewhere by now.
    const Vector3 middle(obstacle.place.position.x(), obstacle.bottom, obstacle.place.position.y());
    const auto is_undrawn = [&](const Wall& wall) {
      return wall.signedDistance(eye) < 0 && wall.signedDistance(middle) < wall_thickness;
    };
    const Prop* prop = prop_named(&scenery, obstacle.name);
    return (prop == nullptr || !prop->grip) && std::ranges::none_of(walls, is_undrawn);
  };
  return std::ranges::any_of(walls, is_beyond) || std::ranges::any_of(scenery.obstacles, blocks);
}

}  // namespace

float face_size(const Performance& performance, std::span<const Silhouette> cast, Id<Actor> actor,
                const Camera& camera, float aspect) {
  const Silhouette& body = cast[actor.index];
  const Vector3& head = body.head.centre;
  const Lens lens(camera);
  const std::optional<Vector2> place = lens.place_of(head);
  if (!body.is_seen || !place || std::abs(place->x()) > aspect / 2 || std::abs(place->y()) > 0.5F ||
      body.facing.dot((camera.eye - head).normalized()) < std::cos(widest_seen_face))
    return 0;
  for (const Silhouette& other : cast) {
    if (&other != &body && covers(other, {head, 0}, camera.eye)) return 0;
  }
  const Scenery* scenery = performance.program().scenery.get();
  if (scenery != nullptr && is_hidden_by_set(*scenery, camera.eye, head)) return 0;
  return 2 * performance.skeleton(actor.index).outline.head_radii.y() * lens.scale_at(head);
}

}  // namespace troupe
