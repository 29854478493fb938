#pragma once

#include "runtime/program/scenery.h"

namespace troupe {

/// Where the middle of a thing's base could be on a tabletop, the nearest to `wished` first. The spots are
/// clear of the obstacles that stand on it, and well apart from each other.
std::vector<Vector3> spots_on(const Tabletop& tabletop, const Vector3& size,
                              std::span<const Obstacle> obstacles, const Vector2& wished);

/// Where one who sits with the hips at `seat` likes a thing: ahead to work at, or else by one hand.
Vector2 spot_before(const Placement& seat, const Tabletop& tabletop, const Prop& prop, Side hand);

/// The free spot of the floor that is nearest to `wished`, clear of furniture and of where people stand.
std::optional<Vector2> spot_on_floor(const Layout& layout, const Vector3& size, const Vector2& wished);

/// The tops of that name; or else the one that a place of that name looks at; or else a seat and those beside
/// it on the same furniture, each under its own name. A chair at a table has none, since it moves.
std::vector<Tabletop> tops_named(const Scenery& scenery, std::string_view name);

}  // namespace troupe
