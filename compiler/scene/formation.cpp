#include "compiler/scene/formation.h"

#include "runtime/motion/obstruction.h"

namespace troupe {
namespace {

/// In metres.
struct FormationModel {
  float pair = usual_talking_distance;
  float neighbours = 1.05F;  ///< In a ring.
  float closest = 0.85F;
  float abreast = 0.7F;  ///< Of two who are nearer from side to side, one masks the other.
  float body_radius = 0.3F;
  float lowest_wall = 2.3F;
  float widest_arc = radians(195);
  float between_groups = 5;
  std::size_t largest_group = 7;
};

constexpr FormationModel formation_model;

bool is_free(const Vector2& point, std::span<const Obstacle> obstacles) {
  constexpr float head_room = 1.9F;
  return std::ranges::none_of(obstacles, [&](const Obstacle& obstacle) {
    return obstacle.bottom < head_room && patch_of(obstacle).distance_to(point) < formation_model.body_radius;
  });
}

/// From left to right, as the camera sees them. The front stays open, so that no back is turned to it.
std::vector<Vector2> ring(std::size_t count, const Vector2& centre, float spacing, float widening) {
  if (count == 1) return {centre};
  const float step =
      count == 2 ? pi : std::min(pi / 2, formation_model.widest_arc / static_cast<float>(count - 1));
  const float radius =
      spacing * (count == 2 ? formation_model.pair : formation_model.neighbours) / (2 * std::sin(step / 2)) +
      widening;
  std::vector<Vector2> points;
  points.reserve(count);
  for (std::size_t i = 0; i < count; ++i)
    points.emplace_back(centre + turned({0, radius}, pi + step * (static_cast<float>(count - 1) / 2 -
                                                                  static_cast<float>(i))));
  return points;
}

/// The ring widens round a small thing such as a table, or else moves aside.
std::optional<std::vector<Vector2>> free_ring(std::size_t count, const Vector2& middle,
                                              std::span<const Obstacle> obstacles, float spacing) {
  for (int away = 0; away < 30; ++away) {
    for (int bearing = 0; bearing < (away == 0 ? 1 : 12); ++bearing) {
      const Vector2 centre =
          middle + turned({0, 0.4F * static_cast<float>(away)}, static_cast<float>(bearing) * pi / 6);
      for (const float widening : {0.0F, 0.15F, 0.3F, 0.45F}) {
        std::vector<Vector2> points = ring(count, centre, spacing, widening);
        if (std::ranges::all_of(points, [&](const Vector2& point) { return is_free(point, obstacles); }))
          return points;
      }
    }
  }
  return std::nullopt;
}

bool is_in_sight(const Vector2& from, const Vector2& to, std::span<const Obstacle> obstacles) {
  constexpr int steps = 16;
  for (int step = 1; step < steps; ++step) {
    if (!is_free(from + (to - from) * (static_cast<float>(step) / steps), obstacles)) return false;
  }
  return true;
}

/// The nearest free spot to the space that the others face. The camera's side comes last, as does a spot in
/// line with another, and what is cut off from the middle, such as the far side of a counter or,
/// worst, of a wall.
std::optional<Vector2> spot_among(const Vector2& focus, const Vector2& middle,
                                  const std::vector<Vector2>& others, std::span<const Obstacle> obstacles,
                                  float spacing) {
  std::vector<Obstacle> walls;
  std::ranges::copy_if(obstacles, std::back_inserter(walls),
                       [](const Obstacle& each) { return each.top > formation_model.lowest_wall; });
  std::optional<Vector2> best;
  float least = HUGE_VALF;
  for (int away = 0; away < 60; ++away) {
    const float radius = 0.6F + 0.15F * static_cast<float>(away);
    for (int bearing = 0; bearing < 24 && radius < least; ++bearing) {
      const Vector2 direction = turned({0, 1}, static_cast<float>(bearing) * pi / 12);
      const Vector2 point = focus + radius * direction;
      float nearest = HUGE_VALF;
      float masking = 0;
      for (const Vector2& other : others) {
        nearest = std::min(nearest, (other - point).norm());
        masking = std::max(masking, 1 - std::abs(other.x() - point.x()) / formation_model.abreast);
      }
      float cost = radius + 0.6F * std::max(direction.y(), 0.0F) + 0.1F / nearest + 0.6F * masking;
      if (nearest < std::max(spacing, 1.0F) * formation_model.closest || cost >= least ||
          !is_free(point, obstacles))
        continue;
      cost += is_in_sight(middle, point, obstacles) ? 0.0F : is_in_sight(middle, point, walls) ? 0.8F : 4.0F;
      if (cost >= least) continue;
      least = cost;
      best = point;
    }
  }
  return best;
}

std::optional<std::vector<Vector2>> joining(std::size_t count, const Vector2& middle,
                                            std::span<const Placement> placed,
                                            std::span<const Obstacle> obstacles, float spacing) {
  Vector2 focus = Vector2::Zero();
  std::vector<Vector2> taken;
  for (const Placement& place : placed) {
    focus += (place.position + turned({0, formation_model.pair / 2}, place.heading)) /
             static_cast<float>(placed.size());
    taken.push_back(place.position);
  }
  for (std::size_t i = 0; i < count; ++i) {
    const std::optional<Vector2> spot = spot_among(focus, middle, taken, obstacles, spacing);
    if (!spot) return std::nullopt;
    taken.push_back(*spot);
  }
  return std::vector(taken.begin() + static_cast<std::ptrdiff_t>(placed.size()), taken.end());
}

}  // namespace

std::optional<std::vector<Vector2>> formation(std::size_t count, const Vector2& middle,
                                              std::span<const Placement> placed,
                                              std::span<const Obstacle> obstacles, float spacing) {
  if (!placed.empty() && count <= 4 * formation_model.largest_group)
    return joining(count, middle, placed, obstacles, spacing);
  // A crowd stands in several rings, in rows that run back from the camera.
  const std::size_t groups = (count + formation_model.largest_group - 1) / formation_model.largest_group;
  const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(groups)));
  std::vector<Obstacle> in_the_way(obstacles.begin(), obstacles.end());
  const auto keep_clear = [&](const Vector2& person) { in_the_way.push_back(room_taken_at(person)); };
  for (const Placement& place : placed) keep_clear(place.position);
  std::vector<Vector2> points;
  for (std::size_t group = 0; group < groups; ++group) {
    const std::size_t row = group / columns;
    const Vector2 cell(static_cast<float>(group % columns) - static_cast<float>(columns - 1) / 2,
                       -static_cast<float>(row));
    const auto found = free_ring((count - points.size()) / (groups - group),
                                 middle + formation_model.between_groups * cell, in_the_way, spacing);
    if (!found) return std::nullopt;
    std::ranges::for_each(*found, keep_clear);
    points.insert(points.end(), found->begin(), found->end());
  }
  return points;
}

}  // namespace troupe
