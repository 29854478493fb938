#pragma once

#include "runtime/program/scenery.h"

namespace troupe {

/// Adds a prop's layout, which is round the middle of its base, where the prop stands. One in a hand is no
/// obstacle.
void add_layout(const Layout& own, const Prop& prop, Layout& layout);

/// Moves the spot where one stands at each prop back out of furniture, as for a cup on a table.
void clear_places(Scenery& scenery);

/// Finds the chairs that stand too near a table to be sat on, and how far each is pulled out. Their places
/// and obstacles move to where they then are.
void make_room_at_tables(Scenery& scenery);

/// From a point of the floor to an obstacle's outline, in metres; 0 inside it.
float distance_to(const Obstacle& obstacle, const Vector2& point);

/// How a thing of that size is held where nothing says.
Grip usual_grip(const Vector3& size, std::optional<GripStyle> style = std::nullopt);

}  // namespace troupe
