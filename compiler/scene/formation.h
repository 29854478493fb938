#pragma once

#include <span>

#include "runtime/program/scenery.h"

namespace troupe {

/// Between two people, from root to root, in metres.
inline constexpr float usual_talking_distance = 1.15F;

/// What others keep clear of where someone stands.
inline Obstacle room_taken_at(const Vector2& person) { return {"", {person}, Vector2::Constant(0.4F), 0, 2}; }

/// Places for `count` people to talk in, clear of obstacles and open toward +Z: with those who are `placed`,
/// or else round `middle`. `spacing` scales the usual distances. Nothing where there is no room.
std::optional<std::vector<Vector2>> formation(std::size_t count, const Vector2& middle,
                                              std::span<const Placement> placed,
                                              std::span<const Obstacle> obstacles, float spacing = 1);

}  // namespace troupe
