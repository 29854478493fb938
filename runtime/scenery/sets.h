#pragma once

#include "runtime/scenery/structure.h"

namespace troupe {

inline constexpr EnumNames<SetKind, 4> set_meanings = {
    {"An empty floor that fades into haze.", "A grocer's, with a counter, shelves and a fruit stall.",
     "A bar in the evening, with a counter and two tables.",
     "A town square, with a fountain, benches and a cafe."}};

/// Its first place is `middle`, at the origin, with clear floor for at least 2.2 m around.
Structure structure_of(SetKind set);

/// Adds a prop with its place, and with its obstacle unless it is in a hand.
void add_prop(Prop prop, Scenery& scenery);

/// Moves the spot where one stands at each prop back out of furniture, as for a cup on a table.
void clear_places(Scenery& scenery);

/// From a point of the floor to an obstacle's outline, in metres; 0 inside it.
float distance_to(const Obstacle& obstacle, const Vector2& point);

}  // namespace troupe
