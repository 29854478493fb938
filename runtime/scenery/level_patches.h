#pragma once

#include "runtime/program/scenery.h"
#include "runtime/scenery/height_field.h"

namespace troupe {

/// A model as it is seen from above, with all that hangs over furniture left out. Its floor is at height 0.
class Relief {
 public:
  Relief(std::span<const Facet> facets, const FloorGrid& grid);

  /// In metres; 0 where there is nothing.
  float height_at(const Vector2& point) const;

  /// The level surfaces from knee to chest height, as rectangles and discs with no names.
  struct Patch : Tabletop {
    bool is_flat = false;  ///< As a board is and a cushion is not.
  };
  std::vector<Patch> patches() const;

 private:
  float share_filled(const Patch& patch) const;
  Patch patch_round(std::span<const std::size_t> cells) const;
  std::vector<std::size_t> take_largest_rectangle(std::vector<std::size_t>& cells) const;

  FloorGrid grid_;
  std::vector<HeightSpan> tops_;  ///< One for each cell.
  std::vector<bool> is_open_below_;
};

}  // namespace troupe
