#pragma once

#include "runtime/scenery/height_field.h"

namespace troupe {

/// What an author has said of a set's floor. Lengths are metres.
struct FloorWishes {
  std::optional<float> height;
  std::optional<Vector2> middle;
  std::optional<float> near_height;  ///< That of a marker, which may lie a little off the floor.
};

/// Where people can stand in a model. Lengths are metres.
struct FoundFloor {
  float height = 0;
  Vector2 middle = Vector2::Zero();
  float room = 0;          ///< From the middle to the nearest thing in the way.
  bool is_own = false;     ///< If not, the model has no floor and stands on the studio's.
  bool is_inside = false;  ///< The middle has walls round it.
  bool is_lidded = false;  ///< The middle is under the back of a surface.
  std::optional<std::array<Vector2, 2>> way_in;  ///< A far or hidden spot, and one in sight a step nearer.
};

/// The grid on which floors and obstacles are found: 10 cm cells over the whole, unless that is too large.
FloorGrid coarse_grid_over(const Eigen::AlignedBox3f& extent);

/// The 10 cm cells of the part that is near a spot.
FloorGrid grid_round(const Vector2& spot, const Eigen::AlignedBox3f& extent);

/// Tries each large level surface, and takes the spot that has most room, indoors before outdoors.
FoundFloor find_floor(std::span<const Facet> facets, const FloorWishes& wishes);

}  // namespace troupe
