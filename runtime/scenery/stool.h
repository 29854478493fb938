#pragma once

#include "runtime/base/time.h"
#include "runtime/mesh/mesh.h"

namespace troupe {

/// A round stool on the floor.
struct Stool {
  Vector2 position;             ///< X and Z of its centre.
  float height = 0;             ///< Of the top of its seat.
  std::optional<Time> arrives;  ///< When its sitter has stepped off its spot; with none, it is always there.
};

/// In metres.
struct StoolShape {
  float seat_radius = 0.17F;
  float seat_thickness = 0.04F;
  float leg_radius = 0.015F;
  float legs_at_seat = 0.11F;  ///< From the middle.
  float legs_at_floor = 0.17F;
};

inline constexpr StoolShape stool_shape;

struct StoolLeg {
  Vector3 foot, top;
};

std::vector<StoolLeg> legs_of(const Stool& stool);

/// In world space, with normals.
Mesh stool_mesh(const Stool& stool);

}  // namespace troupe
