#pragma once

#include "runtime/scenery/level_patches.h"

namespace troupe {

/// A seat or a top that was found in a model. It has no name yet.
struct FoundFurniture {
  Tabletop surface;
  std::vector<Placement> seats;  ///< The middle of each, from the sitters' right; none on a table.
  Placement stand;               ///< Where one stands at a table.
};

/// Finds them by their shapes, nearest to `middle` first. The model's floor is at height 0. A seat with no
/// back faces a table or else the middle, and one with no room before it for the legs is left out.
std::vector<FoundFurniture> find_furniture(std::span<const Facet> facets, const FloorGrid& grid,
                                           const Vector2& middle);

}  // namespace troupe
