#include "runtime/motion/obstruction.h"

#include "runtime/motion/sitting.h"

namespace troupe {

float FloorPatch::distance_to(const Vector2& point) const {
  const Vector2 beyond = turned(point - place.position, -place.heading).cwiseAbs() - half_size;
  return beyond.cwiseMax(0.0F).norm() + std::min(beyond.maxCoeff(), 0.0F) - radius;
}

bool is_in_the_way(const Obstacle& obstacle, const Skeleton& skeleton) {
  constexpr float rug = 0.04F;
  return obstacle.top > rug && obstacle.bottom < height_of(skeleton);
}

float body_radius(const Skeleton& skeleton) {
  constexpr float arm_flesh = 0.07F;  // A share of the arm's length.
  return std::max(skeleton.centre[Joint::l_shoulder].x() + arm_flesh * arm_length(skeleton),
                  skeleton.outline.trunk[TrunkLevel::hips].half_width);
}

Vector2 body_middle(const Presence& presence, Time time) {
  return patch_under(presence, time).place.position;
}

Vector2 resting_place(const Presence& presence, Time time) {
  constexpr Time moment = std::chrono::milliseconds(200);
  const Time latest = time + std::chrono::seconds(30);
  while (time < latest && body_middle(presence, time) != body_middle(presence, time + moment)) time += moment;
  return body_middle(presence, time);
}

Vector2 hips_at(const Presence& presence, Time time) {
  const FloorPatch patch = patch_under(presence, time);
  return patch.place.position - turned(patch.half_size, patch.place.heading);
}

FloorPatch patch_under(const Presence& presence, Time time) {
  constexpr float nowhere = 1e5F;
  if (!presence.ground.is_present_at(time)) return {{Vector2::Constant(nowhere)}};
  const Placement place = presence.ground.place_at(time);
  const float depth = presence.ground.seating_at(time).depth;
  if (depth == 0) return {{place.position}};
  const Vector2 half(0, depth * seat_distance(presence.skeleton) / 2);
  return {{place.position - turned(half, place.heading), place.heading}, half};
}

const Obstacle* obstacle_at(const Scenery* scenery, const Skeleton& skeleton, const Vector2& point) {
  if (scenery == nullptr) return nullptr;
  const float least = visible_overlap * body_radius(skeleton);
  for (const Obstacle& obstacle : scenery->obstacles) {
    if (patch_of(obstacle).distance_to(point) < least && is_in_the_way(obstacle, skeleton)) return &obstacle;
  }
  return nullptr;
}

}  // namespace troupe
