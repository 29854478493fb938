#include "runtime/scenery/built_in_sets.h"
#include "runtime/scenery/fittings.h"
#include "runtime/scenery/furniture.h"
#include "runtime/scenery/paints.h"

namespace troupe {
namespace {

constexpr double house_width = 4;
constexpr double square_side = 10;
constexpr double square_back = 10;
constexpr double square_front = 14;

void add_shuttered_window(const Carpenter& here, Colour shutters, bool has_flowers) {
  here.block({0, -0.06, 0.02}, {0.82, 1.32, 0.06}, paint::white);
  for (const double side : {-1, 1}) {
    here.sheet({side * 0.18, 0, 0.055}, 0.31, 0.78, {0x7f9db5});
    here.sheet({side * 0.18, 0.83, 0.055}, 0.31, 0.37, {0x9ab7cc});
    here.block({side * 0.58, -0.02, 0.02}, {0.3, 1.24, 0.05}, shutters);
  }
  if (!has_flowers) return;
  here.block({0, -0.22, 0.13}, {0.84, 0.17, 0.2}, paint::clay);
  for (int i = 0; i < 5; ++i)
    here.ball({0.16 * (i - 2), -0.1, 0.15}, {0.2, 0.18, 0.2}, i % 2 == 0 ? paint::leaf : paint::coral);
}

void add_house(const Carpenter& here, std::size_t number) {
  constexpr std::array<Colour, 7> plasters = {
      {{0xf0d29b}, {0xe8b09a}, {0xbdd3cf}, {0xf2e4c9}, {0xdfa583}, {0xb9c8dd}, {0xe9c9b8}}};
  constexpr std::array<Colour, 4> trims = {paint::teal, paint::wine, paint::blue, paint::leaf};
  const Colour plaster = plasters[number % plasters.size()];
  const Colour trim = trims[number % trims.size()];
  const int storeys = number % 3 == 1 ? 3 : 2;
  const double height = 2.6 * storeys + 0.3 * static_cast<double>(number % 2) + 0.3;
  here.block({0, 0, -1.5}, {house_width, height, 3}, plaster);
  here.block({0, 0, 0}, {house_width, 0.45, 0.06}, paint::stone);
  here.block({0, height - 0.15, 0}, {house_width, 0.18, 0.3}, paint::white);
  for (const double heading : {0, 180})
    here.at({0, height, -1.5}, heading)
        .at({0, 0, 1.75})
        .tipped(-50)
        .block({}, {house_width, 2.3, 0.1}, paint::clay);
  here.block({1, height, -1}, {0.5, 1.9, 0.5}, plaster);
  const double side = number % 2 == 0 ? 1 : -1;
  add_door(here.at({1.15 * side, 0, 0}), trim);
  if (number % 3 == 1) {
    add_shuttered_window(here.at({-0.8 * side, 1, 0}), trim, true);
  } else {
    add_window(here.at({-0.7 * side, 0.75, 0}), 1.8, 1.4, trim, {0xa9c2cf}, {0x8fa9b8});
    add_awning(here.at({-0.7 * side, 2.3, 0}), 2.2, 0.6, number % 2 == 0 ? paint::coral : trim);
  }
  for (int storey = 1; storey < storeys; ++storey) {
    for (const double x : {-1, 1})
      add_shuttered_window(here.at({x, 2.5 * storey + 0.85, 0}), trim, storey == 1);
  }
}

/// Houses along a wall from `from` to `to`. Returns the number of the next house.
std::size_t add_terrace(const Carpenter& wall, double from, double to, std::size_t number) {
  for (int i = 0; from + i * house_width < to; ++i)
    add_house(wall.at({from + (i + 0.5) * house_width, 0, 0}), number++);
  return number;
}

void add_tree(const Carpenter& here) {
  here.drum({}, 1.1, 0.3, paint::stone);
  here.drum({0, 0.3, 0}, 0.92, 0.02, paint::leaf);
  here.drum({0, 0.3, 0}, 0.24, 2.3, paint::walnut, 0.65);
  here.ball({0, 2.7, 0}, {2, 1.9, 2}, paint::lime);
  for (int i = 0; i < 6; ++i) {
    const double width = 1.15 + 0.35 * here.chance();
    here.at({}, 60 * i + 20)
        .ball({0, 2.15 + 0.35 * (i % 2), 0.75}, {width, 0.9 * width, width},
              i % 2 == 0 ? Colour{0x74a85c} : paint::lime);
  }
  here.obstacle("tree", {}, {1.1, 0.32, 1.1});
  here.obstacle("tree", {}, {0.26, 3, 0.26});
}

void add_fountain(const Carpenter& here) {
  constexpr Colour water{0x93cbdc};
  constexpr int sides = 12;
  for (int i = 0; i < sides; ++i) {
    const Carpenter side = here.at({}, 360.0 * i / sides);
    side.block({0, 0, 1.25}, {0.72, 0.42, 0.18}, paint::stone);
    side.block({0, 0.42 + 0.002 * (i % 2), 1.25}, {0.75, 0.08, 0.28}, paint::white);
    side.glowing(0.7).at({0, 1.2, 0.58}).tipped(170).drum({}, 0.02, 0.86, {0xd5edf3}, 1.8);
  }
  here.glowing(0.5).drum({}, 2.5, 0.36, water);
  here.drum({0, 0.3, 0}, 0.5, 0.7, paint::stone, 0.45);
  here.drum({0, 1, 0}, 0.3, 0.22, paint::stone, 4);
  here.glowing(0.5).drum({0, 1.22, 0}, 1.08, 0.01, water);
  here.drum({0, 1.2, 0}, 0.22, 0.45, paint::stone, 0.5);
  here.ball({0, 1.62, 0}, {0.24, 0.24, 0.24}, paint::white);
  here.obstacle("fountain", {}, {2.8, 0.5, 2.8});
  here.obstacle("fountain", {}, {1.1, 1.86, 1.1});
  here.at({0, 0, 1.9}, 180).place("fountain", {0, 1.2, 1.9});
}

/// Its two seats are numbered from `first_seat`.
void add_bench(const Carpenter& here, int first_seat) {
  constexpr double width = 1.6;
  for (const double z : {-0.15, 0.0, 0.15}) here.block({0, 0.41, z}, {width, 0.04, 0.13}, paint::oak);
  const Carpenter back = here.at({0, 0.41, -0.24}).tipped(-10);
  for (const double y : {0.16, 0.32}) back.block({0, y, 0}, {width, 0.13, 0.035}, paint::oak);
  for (const double x : {-0.68, 0.68}) {
    for (const double z : {-0.22, 0.17}) here.block({x, 0, z}, {0.05, 0.41, 0.05}, paint::iron);
    back.block({x, 0, -0.03}, {0.05, 0.43, 0.035}, paint::iron);
  }
  for (const double x : {-width / 4, width / 4}) {
    const std::string name = "bench" + std::to_string(first_seat++);
    here.obstacle(name, {x, 0, 0}, {width / 2, 0.86, 0.44});
    here.at({x, 0, 0}).place(name, {0, 0.45, 0}, 0.45);
  }
}

void add_street_lamp(const Carpenter& here) {
  here.drum({}, 0.2, 0.6, paint::iron, 0.5);
  here.drum({0, 0.6, 0}, 0.07, 2.5, paint::iron);
  here.glowing(0.8).drum({0, 3.1, 0}, 0.18, 0.32, paint::lamplight, 1.6);
  here.drum({0, 3.42, 0}, 0.4, 0.16, paint::iron, 0.1);
  here.obstacle("lamp", {}, {0.2, 3.6, 0.2});
}

void add_cafe(const Carpenter& here) {
  add_cafe_table(here, "table", 1, paint::blue);
  add_plant(here.at({0, 0.74, 0}), 0.25, paint::white);
}

}  // namespace

void build_square(const Carpenter& middle) {
  lay_floor(middle, {-square_side, 0, -square_back}, {square_side, 0, square_front}, {0.75, 0, 0.5}, 0.5,
            [&](int, int) {
              return middle.any_of<Colour>({{0xdccfba}, {0xd5c7b2}, {0xe0d4c0}, {0xd3c8b8}});
            });
  add_fountain(middle.at({0, 0, -5.4}));
  add_bench(middle.at({-3.4, 0, -2.2}, 30), 1);
  add_cafe(middle.at({3.9, 0, -2.2}));
  for (const Metres spot : {Metres{-4.6, 0, -6.6}, {5, 0, -6.8}, {-7.6, 0, -1.2}, {7.8, 0, 0.4}})
    add_tree(middle.at(spot));
  for (const double x : {-2.9, 2.9}) add_street_lamp(middle.at({x, 0, -7.4}));
  add_garland(middle.at({-2.9, 3.05, -7.4}), 5.8, 0.4, 16, [](const Carpenter& hook) {
    hook.at({0, 0, 0.01})
        .rolled(180)
        .glowing(0.3)
        .drum({}, 0.2, 0.26, hook.any_of({paint::coral, paint::honey, paint::blue, paint::white}), 0.02);
  });

  const Carpenter back = middle.at({0, 0, -square_back}).wall();
  const Carpenter left = middle.at({-square_side, 0, 0}, 90).wall();
  const Carpenter right = middle.at({square_side, 0, 0}, -90).wall();
  std::size_t house = add_terrace(back, -square_side, square_side, 0);
  house = add_terrace(left, -square_front, square_back, house);
  house = add_terrace(right, -square_back, square_front, house);
  add_terrace(middle.at({0, 0, square_front}, 180).wall(), -square_side, square_side, house);
  constexpr double length = square_back + square_front;
  back.obstacle("houses", {0, 0, -0.5}, {2 * square_side + 2, 6, 1});
  left.obstacle("houses", {square_back - length / 2, 0, -0.5}, {length, 6, 1});
  right.obstacle("houses", {length / 2 - square_back, 0, -0.5}, {length, 6, 1});
  right.at({1.15, 0, 0.7}).place("door", {0, 1.4, -0.7});
}

}  // namespace troupe
