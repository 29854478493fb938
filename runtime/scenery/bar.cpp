#include "runtime/scenery/built_in_sets.h"
#include "runtime/scenery/fittings.h"
#include "runtime/scenery/furniture.h"
#include "runtime/scenery/paints.h"

namespace troupe {
namespace {

constexpr Colour bar_green{0x3a6a68};

/// A cupboard, and lit shelves of bottles above it.
void add_back_bar(const Carpenter& wall) {
  constexpr double width = 4.4;
  wall.block({0, 0, 0.17}, {width, 0.95, 0.34}, bar_green);
  wall.block({0, 0.95, 0.19}, {width + 0.08, 0.05, 0.38}, paint::walnut);
  wall.obstacle("shelves", {0, 0, 0.19}, {width + 0.08, 2.6, 0.38});
  wall.glowing(0.55).sheet({0, 1, 0.02}, width, 1.5, {0x86aea4});
  wall.block({0, 2.5, 0.14}, {width + 0.2, 0.12, 0.3}, paint::walnut);
  for (int post = 0; post < 4; ++post)
    wall.block({width * (post / 3.0 - 0.5), 1, 0.12}, {0.08, 1.5, 0.24}, paint::walnut);
  for (const double y : {1.0, 1.5, 2.0}) {
    if (y > 1) wall.block({0, y - 0.035, 0.11}, {width, 0.035, 0.22}, paint::walnut);
    for (int i = 0; i < 24; ++i) {
      const Carpenter spot = wall.at({width * ((i + 0.5) / 24 - 0.5), y, 0.12}).glowing(0.25);
      if (spot.chance() < 0.22 || i % 8 == 0) {
        spot.drum({}, 0.05, 0.11, {0xe9e0cc}, 1.35);
      } else {
        add_bottle(spot, 0.26 + 0.02 * (i * 7 % 5),
                   spot.any_of<Colour>({{0x5c8a5a},
                                        {0xb9763a},
                                        {0xb9763a},
                                        paint::wine,
                                        {0x7fa6a6},
                                        {0x6b4a35},
                                        {0xd8a850},
                                        {0x5c8a5a},
                                        {0xb9763a}}));
      }
    }
  }
}

void add_bar_counter(const Carpenter& here) {
  constexpr Metres size{4, 1.05, 0.6};
  add_counter(here, "counter", size, bar_green);
  here.at({0, 0, -0.66}).place("behind_counter", {0, 1.4, 0});
  here.at({size.x / 2 - 0.1, 0.2, 0.33}).rolled(90).drum({}, 0.035, size.x - 0.2, paint::brass);
  for (const double x : {-1.5, -1.35, -1.2}) {
    here.drum({x, size.y, -0.12}, 0.045, 0.26, paint::brass);
    here.drum({x, size.y + 0.26, -0.12}, 0.02, 0.12, paint::iron, 1.8);
  }
  for (const double x : {-0.7, 1.1}) {
    here.glowing(0.3).drum({x, size.y, 0.1}, 0.06, 0.12, paint::honey, 1.25);
    here.drum({x, size.y + 0.12, 0.1}, 0.076, 0.025, paint::white);
  }
  add_plant(here.at({1.7, size.y, 0}), 0.42, paint::white);
  for (const double x : {-1.4, 0.0, 1.4})
    add_pendant(here.at({x, 2.45, 0}), room_plan.height - 2.45, paint::brass);
}

void add_evening_window(const Carpenter& here) {
  add_window(here.at({0, 1.08, 0}), 1.3, 1.5, paint::walnut, {0x7d8fc0}, {0x56618f});
  for (const double side : {-1, 1}) {
    for (int fold = 0; fold < 4; ++fold)
      here.drum({side * (0.66 + 0.075 * fold), 0.85, 0.12}, 0.09, 1.9, paint::wine);
  }
  here.at({1, 2.76, 0.12}).rolled(90).drum({}, 0.03, 2, paint::brass);
}

void add_dartboard(const Carpenter& here) {
  const Carpenter board = here.tipped(90);
  double width = 0.5;
  double thickness = 0.03;
  for (const Colour ring :
       {paint::iron, paint::coral, paint::cream, paint::teal, paint::cream, paint::coral}) {
    board.drum({}, width, thickness, ring);
    width -= 0.088;
    thickness += 0.002;
  }
}

void add_fairy_lights(const Carpenter& wall, double from, int swags) {
  for (int i = 0; i < swags; ++i) {
    add_garland(wall.at({from + 2.6 * i, 3.2, 0.12}), 2.6, 0.28, 7, [](const Carpenter& hook) {
      hook.glowing().ball({0, -0.07, 0}, {0.06, 0.07, 0.06}, paint::lamplight);
    });
  }
}

void dress_bar_walls(const RoomWalls& walls) {
  add_back_bar(walls.back);
  add_painting(walls.back.at({-3.7, 1.4, 0}), 0.8, 1, paint::honey, paint::white);
  add_painting(walls.back.at({3.5, 1.55, 0}), 0.55, 0.7, paint::sage, paint::honey);
  add_painting(walls.back.at({4.2, 1.35, 0}), 0.55, 0.7, paint::blue, paint::white);
  for (const double x : {-2.75, 2.75}) add_wall_lamp(walls.back.at({x, 2, 0}));

  for (const double x : {2.7, -0.1, -2.9, -5.7}) {
    add_evening_window(walls.left.at({x, 0, 0}));
    add_wall_lamp(walls.left.at({x - 1.4, 2, 0}));
  }
  walls.left.at({-2.9, 0, 0.7}, 180).place("window", {0, 1.6, 0.7});

  add_dartboard(walls.right.at({-3.1, 1.73, 0}));
  add_painting(walls.right.at({-1.2, 1.4, 0}), 1.1, 0.8, paint::blue, paint::honey);
  add_painting(walls.right.at({-0.15, 1.5, 0}), 0.5, 0.6, paint::coral, paint::cream);
  add_painting(walls.right.at({1.4, 1.35, 0}), 0.7, 0.9, paint::sage, paint::white);
  add_door(walls.right.at({3.2, 0, 0}), paint::wine, "door");
  add_painting(walls.right.at({5.6, 1.4, 0}), 1.1, 0.8, paint::honey, paint::coral);
  for (const double x : {-2.3, 0.6, 2.2, 4.4}) add_wall_lamp(walls.right.at({x, 2, 0}));

  for (const double x : {-3.0, 0.0, 3.0}) add_evening_window(walls.front.at({x, 0, 0}));
  add_fairy_lights(walls.back, -room_plan.side, 4);
  add_fairy_lights(walls.left, room_plan.back - 13, 5);
  add_fairy_lights(walls.right, -room_plan.back, 5);
}

}  // namespace

void build_bar(const Carpenter& middle) {
  lay_floor(middle, {-room_plan.side, 0, -room_plan.back}, {room_plan.side, 0, room_plan.front},
            {1.6, 0, 0.2}, 0.37, [&](int, int) {
              return middle.any_of<Colour>({{0xb98a5e}, {0xb28257}, {0xbf9166}, {0xad7e55}});
            });
  add_bar_counter(middle.at({0, 0, -2.75}));
  for (const int table : {0, 1}) {
    const Carpenter here = middle.at({table == 0 ? -3.55 : 3.55, 0, -0.6});
    add_cafe_table(here, "table" + std::to_string(table + 1), 3 * table + 1, paint::wine);
    here.glowing().drum({0, 0.74, 0}, 0.06, 0.08, paint::lamplight);
    here.lamp({0, 1, 0}, 1.1);
  }
  dress_bar_walls(add_room(middle, {0xc2c4ac}, bar_green, paint::walnut));
  for (const double x : {-4.65, 4.65}) add_plant(middle.at({x, 0, -3.95}), 1.7, paint::cream);
}

}  // namespace troupe
