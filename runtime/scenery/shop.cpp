#include "runtime/scenery/built_in_sets.h"
#include "runtime/scenery/fittings.h"
#include "runtime/scenery/furniture.h"
#include "runtime/scenery/paints.h"

namespace troupe {
namespace {

/// Three of a kind, side by side.
void add_goods(const Carpenter& here, int kind) {
  const Colour colour = here.any_of<Colour>(
      {{0xe08e7b}, paint::honey, {0x8fb2cf}, paint::sage, {0xe6a36b}, {0xb394b8}, {0x79aaa4}});
  for (const double x : {-0.15, 0.0, 0.15}) {
    if (kind == 0) {
      here.block({x, 0, 0}, {0.13, 0.25, 0.14}, colour);
      here.sheet({x, 0.1, 0.072}, 0.085, 0.09, paint::white);
    } else if (kind == 1) {
      here.drum({x, 0, 0}, 0.12, 0.15, colour);
      here.drum({x, 0.15, 0}, 0.105, 0.03, paint::white);
    } else if (kind == 2) {
      add_bottle(here.at({x, 0, 0}), 0.28, colour);
    } else {
      here.ball({x, -0.02, 0}, {0.14, 0.15, 0.26}, {0xd9a262});
    }
  }
}

void add_shelving(const Carpenter& here, int bays) {
  constexpr double bay = 1.15;
  constexpr Metres post{0.05, 2.2, 0.36};
  const double width = bays * bay;
  here.sheet({0, 0, 0.04}, width, post.y, {0xe9d9bb});
  here.block({0, 0, 0.18}, {width, 0.5, 0.34}, paint::sage);
  here.block({0, post.y, 0.19}, {width + 0.12, 0.06, 0.4}, paint::white);
  for (int i = 0; i <= bays; ++i) here.block({i * bay - width / 2, 0, 0.18}, post, paint::white);
  for (int shelf = 0; shelf < 4; ++shelf) {
    const double y = 0.53 + 0.42 * shelf;
    here.block({0, y - 0.03, 0.18}, {width, 0.03, 0.34}, paint::oak);
    for (int i = 0; i < 2 * bays; ++i)
      add_goods(here.at({(i + 0.5) * bay / 2 - width / 2, y, 0.22}), (i * (shelf + 1) + shelf + i / 3) % 4);
  }
  here.obstacle("shelves", {0, 0, 0.19}, {width + 0.12, post.y + 0.06, 0.38});
}

void add_fruit_stall(const Carpenter& here) {
  constexpr double width = 2.6;
  here.block({0, 0, 0.4}, {width, 0.62, 0.76}, paint::sage);
  here.block({0, 0.62, 0.2}, {width, 0.3, 0.36}, paint::sage);
  constexpr std::array<Colour, 5> fruits = {{{0xd9574a}, {0xf09d3c}, {0x9cc255}, {0xf2d058}, {0x8e5a94}}};
  for (int crate = 0; crate < 8; ++crate) {
    const bool upper = crate >= 4;
    const Carpenter tray =
        here.at({0.64 * (crate % 4 - 1.5), upper ? 0.96 : 0.66, upper ? 0.22 : 0.6}).tipped(18);
    tray.block({}, {0.58, 0.1, 0.36}, paint::oak);
    for (int i = 0; i < 15; ++i) {
      const int row = i / 5;
      tray.ball({0.105 * (i % 5 - 2), 0.06 + 0.02 * tray.chance(), 0.105 * (row - 1)}, {0.105, 0.1, 0.105},
                fruits[static_cast<std::size_t>(crate) % fruits.size()]);
    }
  }
  here.block({0, 1.45, 0.02}, {1.3, 0.62, 0.04}, paint::oak);
  here.sheet({0, 1.5, 0.043}, 1.2, 0.52, {0x4b5a58});
  for (const double y : {1.6, 1.73, 1.86}) {
    here.sheet({-0.18, y, 0.046}, 0.45 + 0.2 * here.chance(), 0.025, paint::cream);
    here.sheet({0.4, y, 0.046}, 0.14, 0.025, paint::honey);
  }
  add_awning(here.at({0, 2.4, 0}), width + 0.2, 0.6, paint::leaf);
  here.obstacle("fruit", {0, 0, 0.4}, {width, 1.15, 0.8});
  here.at({0, 0, 1.25}, 180).place("fruit", {0, 0.9, 0.85});
}

void add_shop_counter(const Carpenter& here) {
  constexpr Metres size{2.8, 0.98, 0.6};
  add_counter(here, "counter", size, {0x6fa59c});
  here.at({0, 0, -0.66}).place("behind_counter", {0, 1.4, 0});
  const Carpenter till = here.at({0.95, size.y, 0});
  till.block({}, {0.38, 0.1, 0.36}, paint::white);
  till.block({0, 0.1, 0.06}, {0.32, 0.14, 0.18}, paint::coral);
  till.block({0, 0.24, 0.08}, {0.2, 0.08, 0.05}, paint::iron);
  const Carpenter cake = here.at({-1, size.y, 0});
  cake.drum({}, 0.14, 0.08, paint::white, 0.4);
  cake.drum({0, 0.08, 0}, 0.34, 0.015, paint::white);
  cake.drum({0, 0.095, 0}, 0.26, 0.08, {0xd9a262});
  cake.drum({0, 0.175, 0}, 0.27, 0.025, {0xf0b7b4});
  for (const double x : {-1.1, 1.1}) add_pendant(here.at({x, 2.5, 0}), room_plan.height - 2.5, paint::teal);
}

void add_day_window(const Carpenter& here) {
  add_window(here.at({0, 1.08, 0}), 1.5, 1.5, paint::white, {0xcfe6f3}, {0xb4cdc8});
  add_plant(here.at({0.45, 1.08, 0.09}), 0.36, paint::clay);
}

}  // namespace

void build_shop(const Carpenter& middle) {
  lay_floor(middle, {-room_plan.side, 0, -room_plan.back}, {room_plan.side, 0, room_plan.front},
            {0.52, 0, 0.52}, 0,
            [](int column, int row) { return Colour{(column + row) % 2 == 0 ? 0xeee4d2U : 0xd3cdb9U}; });
  add_shop_counter(middle.at({0, 0, -2.75}));
  const RoomWalls walls = add_room(middle, {0xf1e3c8}, paint::sage, paint::white);
  add_shelving(walls.back, 4);
  add_awning(walls.back.at({0, 2.55, 0}), 5, 0.55, paint::coral);
  add_day_window(walls.back.at({-3.7, 0, 0}));
  add_clock(walls.back.at({3.1, 1.9, 0}), 0.5);
  add_painting(walls.back.at({4.1, 1.4, 0}), 0.7, 0.9, paint::blue, paint::honey);

  add_fruit_stall(walls.left.at({1.9, 0, 0}));
  for (const double x : {-0.8, -3.0, -5.2}) add_day_window(walls.left.at({x, 0, 0}));
  walls.left.at({-0.8, 0, 0.7}, 180).place("window", {0, 1.6, 0.7});

  add_shelving(walls.right.at({-1.9, 0, 0}), 3);
  walls.right.at({-1.9, 0, 0.9}, 180).place("shelves", {0, 1.4, 0.7});
  add_day_window(walls.right.at({1.2, 0, 0}));
  add_chair(walls.right.at({0.7, 0, 0.45}), "chair1", chair_size, paint::coral);
  add_chair(walls.right.at({1.7, 0, 0.45}), "chair2", chair_size, paint::coral);
  add_door(walls.right.at({3.2, 0, 0}), paint::teal, "door");
  add_day_window(walls.right.at({5.4, 0, 0}));

  for (const double x : {-3.0, 0.0, 3.0}) add_day_window(walls.front.at({x, 0, 0}));
  for (const double x : {-4.7, 4.7}) add_plant(middle.at({x, 0, -4}), 1.5, paint::clay);
}

}  // namespace troupe
