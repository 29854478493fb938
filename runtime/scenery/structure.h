#pragma once

#include "runtime/figure/colour.h"
#include "runtime/program/scenery.h"

namespace troupe {

enum class SolidForm : std::uint8_t {
  block,
  drum,  ///< Round about Y.
  ball,
  sheet  ///< Flat, and seen only from +Z.
};

/// The inner face of a wall or a ceiling. From behind, neither it nor what belongs to it is drawn.
using Wall = Eigen::Hyperplane<float, 3>;

/// One simple shape in one colour.
struct Solid {
  SolidForm form = SolidForm::block;
  Vector3 centre;
  Rotation rotation;
  Vector3 half_size;
  Colour colour;
  float taper = 1;  ///< A drum's width at its top, as a share of that at its base.
  float glow = 0;   ///< At 1 it shows its own colour in any light.
  std::optional<std::size_t> wall;
};

/// Throws a pool of warm light.
struct Lamp {
  Vector3 position;
  float reach = 1;  ///< Metres.
};

/// A set or a piece of furniture. It is cheap to make, since its meshes are made apart and only to be seen.
struct Structure {
  std::vector<Solid> solids;
  std::vector<Wall> walls;
  std::vector<Lamp> lamps;
  float daylight = 1;
  std::vector<Place> places;
  std::vector<Obstacle> obstacles;
};

}  // namespace troupe
