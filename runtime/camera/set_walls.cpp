#include "runtime/camera/set_walls.h"

#include "runtime/scenery/sets.h"

namespace troupe {

SetWalls::SetWalls(const ShotAnalysis& analysis) {
  constexpr float clear_of_fittings = 0.3F;
  constexpr float narrowest_room = 2.6F;
  const Scenery* scenery = analysis.program.scenery.get();
  surround_ = scenery == nullptr || !scenery->set_model;
  if (scenery == nullptr || !scenery->structure) return;
  for (const Wall& wall : scenery->structure->walls) {
    surround_ |= wall.normal().z() < -0.5F;
    are_removable_ |=
        scenery->set_model && std::ranges::any_of(scenery->structure->walls, [&](const Wall& other) {
          return wall.normal().dot(other.normal()) < -0.9F && wall.offset() + other.offset() < narrowest_room;
        });
    float nearest = std::numeric_limits<float>::infinity();
    for (const CastSample& sample : analysis.samples)
      nearest = std::min(nearest, wall.signedDistance(Vector3(analysis.pivot + sample.drift)));
    // Subjects who are beyond a wall can only be seen from beyond it.
    if (nearest > -clear_of_fittings)
      walls_.emplace_back(Vector3(wall.normal()), std::max(nearest - clear_of_fittings, 0.0F));
  }
}

float SetWalls::room_along(const Vector3& step) const {
  float room = std::numeric_limits<float>::infinity();
  for (const Wall& wall : walls_) {
    const float closing = -wall.normal().dot(step);
    if (closing > 1e-4F) room = std::min(room, wall.offset() / closing);
  }
  return room;
}

}  // namespace troupe
