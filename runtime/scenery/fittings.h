#pragma once

#include <functional>

#include "runtime/scenery/carpenter.h"

namespace troupe {

/// In metres from the middle of a room.
struct RoomPlan {
  double side = 5.2;
  double back = 4.5;
  double front = 9;
  double height = 3.5;
};

inline constexpr RoomPlan room_plan;

/// Each measures from the foot of its wall, level with the room's middle, and faces into the room.
struct RoomWalls {
  Carpenter back, left, right, front;
};

/// Panelled walls and a ceiling. The wall toward +Z is no obstacle, so that cameras may stand beyond it.
RoomWalls add_room(const Carpenter& middle, Colour plaster, Colour panels, Colour trim);

/// Covers the floor from `low` to `high` with tiles of `size`. `stagger` shifts each row by a share of a
/// tile.
void lay_floor(const Carpenter& middle, Metres low, Metres high, Metres size, double stagger,
               const std::function<Colour(int column, int row)>& colour);

/// These hang on a wall, by the middle of their lower edge.
void add_window(const Carpenter& here, double width, double height, Colour frame, Colour sky, Colour town);
void add_painting(const Carpenter& here, double width, double height, Colour ground, Colour subject);
void add_wall_lamp(const Carpenter& here);
void add_clock(const Carpenter& here, double width);
void add_awning(const Carpenter& here, double width, double reach, Colour stripes);

/// At the foot of a wall. With a name, it is a place too.
void add_door(const Carpenter& here, Colour colour, const std::string& name = "");

/// Hangs down from the ceiling to this spot.
void add_pendant(const Carpenter& here, double cord, Colour shade);

void add_plant(const Carpenter& here, double height, Colour pot);
void add_bottle(const Carpenter& here, double height, Colour glass);

/// Calls `hang` at even steps along a line that sags between this spot and one `length` further along X.
void add_garland(const Carpenter& here, double length, double sag, int count,
                 const std::function<void(const Carpenter&)>& hang);

}  // namespace troupe
