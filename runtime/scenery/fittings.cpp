#include "runtime/scenery/fittings.h"

#include "runtime/scenery/paints.h"

namespace troupe {
namespace {

void line_wall(const Carpenter& wall, double from, double to, Colour plaster, Colour panels, Colour trim) {
  constexpr double dado = 0.95;
  const int bays = static_cast<int>(std::round((to - from) / 0.8));
  const double bay = (to - from) / bays;
  for (int i = 0; i < bays; ++i) {
    const double x = from + (i + 0.5) * bay;
    wall.sheet({x, dado, 0}, bay, room_plan.height - dado, plaster);
    wall.sheet({x, 0, 0}, bay, dado, panels);
    wall.glowing(0.3).block({x, 0.24, 0}, {bay - 0.16, dado - 0.36, 0.03}, panels);
  }
  const double middle = (from + to) / 2;
  wall.block({middle, 0, 0}, {to - from, 0.13, 0.05}, trim);
  wall.block({middle, dado, 0}, {to - from, 0.05, 0.07}, trim);
  wall.block({middle, room_plan.height - 0.14, 0}, {to - from, 0.14, 0.16}, trim);
}

}  // namespace

RoomWalls add_room(const Carpenter& middle, Colour plaster, Colour panels, Colour trim) {
  const auto [side, back, front, height] = room_plan;
  RoomWalls walls{middle.at({0, 0, -back}).wall(), middle.at({-side, 0, 0}, 90).wall(),
                  middle.at({side, 0, 0}, -90).wall(), middle.at({0, 0, front}, 180).wall()};
  line_wall(walls.back, -side, side, plaster, panels, trim);
  line_wall(walls.left, -front, back, plaster, panels, trim);
  line_wall(walls.right, -back, front, plaster, panels, trim);
  line_wall(walls.front, -side, side, plaster, panels, trim);
  constexpr double thickness = 0.2;
  walls.back.obstacle("wall", {0, 0, -thickness / 2}, {2 * (side + thickness), height, thickness});
  walls.left.obstacle("wall", {(back - front) / 2, 0, -thickness / 2}, {back + front, height, thickness});
  walls.right.obstacle("wall", {(front - back) / 2, 0, -thickness / 2}, {back + front, height, thickness});
  const Carpenter ceiling = middle.at({0, height, -back}).tipped(90).wall();
  constexpr int bays = 9;
  const double bay = (back + front) / bays;
  for (int i = 0; i < bays; ++i) {
    ceiling.glowing(0.35).sheet({0, i * bay, 0}, 2 * side, bay, paint::cream);
    ceiling.block({0, (i + 0.5) * bay, 0.05}, {2 * side, 0.14, 0.12}, trim);
  }
  return walls;
}

void lay_floor(const Carpenter& middle, Metres low, Metres high, Metres size, double stagger,
               const std::function<Colour(int column, int row)>& colour) {
  const Carpenter floor = middle.tipped(-90);
  for (int row = 0; low.z + row * size.z < high.z - 1e-3; ++row) {
    const double start = low.x - std::fmod(row * stagger, 1.0) * size.x;
    const double near = std::min(low.z + (row + 1) * size.z, high.z);
    for (int column = 0; start + column * size.x < high.x - 1e-3; ++column) {
      const double left = std::max(start + column * size.x, low.x);
      const double right = std::min(start + (column + 1) * size.x, high.x);
      floor.sheet({(left + right) / 2, -near, 0}, right - left, near - low.z - row * size.z,
                  colour(column, row));
    }
  }
}

void add_window(const Carpenter& here, double width, double height, Colour frame, Colour sky, Colour town) {
  const Carpenter outside = here.glowing();
  outside.sheet({0, 0, 0.01}, width, height, sky);
  constexpr int roofs = 5;
  for (int i = 0; i < roofs; ++i) {
    outside.sheet({width * ((i + 0.5) / roofs - 0.5), 0, 0.015}, width / roofs,
                  height * (0.18 + 0.3 * here.chance()), town);
  }
  for (const double x : {-width / 2, width / 2}) here.block({x, 0, 0.02}, {0.08, height, 0.08}, frame);
  here.block({0, 0, 0.02}, {0.035, height, 0.05}, frame);
  here.block({0, 0.68 * height, 0.02}, {width, 0.035, 0.045}, frame);
  here.block({0, height, 0.02}, {width + 0.14, 0.09, 0.1}, frame);
  here.block({0, -0.05, 0.05}, {width + 0.2, 0.05, 0.16}, frame);
}

void add_painting(const Carpenter& here, double width, double height, Colour ground, Colour subject) {
  here.block({0, 0, 0.015}, {width, height, 0.03}, paint::walnut);
  here.sheet({0, 0.03, 0.032}, width - 0.06, height - 0.06, paint::white);
  here.sheet({0, 0.08, 0.034}, width - 0.16, height - 0.16, ground);
  const double sun = 0.3 * std::min(width, height);
  here.at({width * 0.3 * (here.chance() - 0.5), 0.58 * height, 0.034})
      .tipped(90)
      .drum({}, sun, 0.002, subject);
  here.sheet({0, 0.08, 0.038}, width - 0.16, 0.24 * height,
             here.any_of({paint::teal, paint::wine, paint::iron}));
}

void add_wall_lamp(const Carpenter& here) {
  here.block({0, -0.12, 0.01}, {0.07, 0.16, 0.03}, paint::brass);
  here.block({0, -0.05, 0.07}, {0.025, 0.025, 0.14}, paint::brass);
  here.glowing().ball({0, -0.03, 0.14}, {0.17, 0.17, 0.17}, paint::lamplight);
  here.lamp({0, 0.05, 0.3}, 1.3);
}

void add_clock(const Carpenter& here, double width) {
  const Carpenter face = here.at({0, width / 2, 0});
  face.tipped(90).drum({}, width, 0.04, paint::iron);
  face.tipped(90).glowing(0.4).drum({}, 0.88 * width, 0.05, paint::white);
  face.rolled(55).sheet({0, 0, 0.055}, 0.05 * width, 0.24 * width, paint::iron);
  face.rolled(-60).sheet({0, 0, 0.055}, 0.035 * width, 0.36 * width, paint::iron);
  for (int hour = 0; hour < 12; ++hour)
    face.rolled(30 * hour).sheet({0, 0.36 * width, 0.055}, 0.02 * width, 0.05 * width, paint::iron);
}

void add_awning(const Carpenter& here, double width, double reach, Colour stripes) {
  const int count = 2 * static_cast<int>(width / 0.5) + 1;
  const double stripe = width / count;
  for (int i = 0; i < count; ++i) {
    const Carpenter edge = here.at({stripe * (i + 0.5) - width / 2, 0, reach}).glowing(0.25);
    const Colour colour = i % 2 == 0 ? stripes : paint::white;
    edge.tipped(-55).block({}, {stripe, 1.22 * reach, 0.012}, colour);
    edge.sheet({0, -0.08, 0.008}, stripe, 0.085, colour);
    edge.at({0, -0.08, 0}).tipped(90).drum({}, stripe, 0.006, colour);
  }
}

void add_door(const Carpenter& here, Colour colour, const std::string& name) {
  here.block({0, 0, 0.02}, {1.16, 2.24, 0.06}, paint::white);
  here.block({0, 0, 0.04}, {0.96, 2.13, 0.07}, colour);
  here.block({0, 0.2, 0.07}, {0.68, 0.65, 0.03}, colour);
  here.glowing(0.8).sheet({0, 1.15, 0.078}, 0.64, 0.78, {0xcfe3ea});
  here.ball({0.39, 0.98, 0.1}, {0.06, 0.06, 0.06}, paint::brass);
  if (!name.empty()) here.at({0, 0, 0.7}).place(name, {0, 1.4, -0.7});
}

void add_pendant(const Carpenter& here, double cord, Colour shade) {
  here.drum({0, 0.18, 0}, 0.012, cord - 0.18, paint::iron);
  here.glowing(0.3).drum({}, 0.36, 0.19, shade, 0.25);
  here.glowing().ball({0, -0.06, 0}, {0.14, 0.14, 0.14}, paint::lamplight);
  here.lamp({0, -0.3, 0}, 2);
}

void add_plant(const Carpenter& here, double height, Colour pot) {
  const double rim = 0.26 * height;
  here.drum({}, 0.19 * height, rim, pot, 1.35);
  constexpr int leaves = 15;
  for (int i = 0; i < leaves; ++i) {
    const double low = static_cast<double>(i) / leaves;
    const double stalk = height * (0.46 - 0.34 * low);
    const Carpenter stem = here.at({0, rim, 0}, 137.5 * i).tipped(3 + 24 * low);
    stem.drum({}, 0.01 * height, stalk, paint::leaf);
    stem.at({0, 0.95 * stalk, 0})
        .tipped(12 + 22 * low)
        .ball({}, {0.15 * height, 0.3 * height, 0.025 * height}, i % 3 == 0 ? paint::lime : paint::leaf);
  }
  if (height > 1) here.obstacle("plant", {}, {0.4 * height, height, 0.4 * height});
}

void add_bottle(const Carpenter& here, double height, Colour glass) {
  const double width = 0.07 + 0.025 * here.chance();
  here.drum({}, width, 0.58 * height, glass);
  here.drum({0, 0.58 * height, 0}, width, 0.14 * height, glass, 0.35);
  here.drum({0, 0.72 * height, 0}, 0.35 * width, 0.28 * height, glass);
  here.drum({0, 0.18 * height, 0}, width + 0.004, 0.24 * height, paint::cream);
}

void add_garland(const Carpenter& here, double length, double sag, int count,
                 const std::function<void(const Carpenter&)>& hang) {
  const auto drop = [&](int i) { return -4 * sag * i * (count - i) / (count * count); };
  const double step = length / count;
  for (int i = 0; i < count; ++i) {
    const double rise = drop(i + 1) - drop(i);
    const Carpenter link =
        here.at({i * step, drop(i), 0}).rolled(degrees(static_cast<float>(std::atan2(rise, step))));
    link.rolled(-90).drum({}, 0.01, std::hypot(step, rise), paint::iron);
    hang(link.at({step / 2, 0, 0}));
  }
}

}  // namespace troupe
