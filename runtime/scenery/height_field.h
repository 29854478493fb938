#pragma once

#include "runtime/scenery/facets.h"

namespace troupe {

/// Square cells over a part of the floor. Lengths are metres.
struct FloorGrid {
  /// It has the same centre as `area`, so that a model gives the same cells whichever way it faces.
  FloorGrid(const Eigen::AlignedBox2f& area, float cell_size);

  std::size_t size() const { return static_cast<std::size_t>(cells.prod()); }
  bool holds(const Eigen::Vector2i& at) const { return at.minCoeff() >= 0 && (cells - at).minCoeff() > 0; }
  std::size_t index_of(const Eigen::Vector2i& at) const {
    const int index = at.y() * cells.x() + at.x();
    return static_cast<std::size_t>(index);
  }
  Eigen::Vector2i cell_of(std::size_t index) const {
    return {static_cast<int>(index) % cells.x(), static_cast<int>(index) / cells.x()};
  }
  Vector2 centre_of(std::size_t index) const {
    return corner + cell * (cell_of(index).cast<float>().array() + 0.5F).matrix();
  }

  /// Nothing for a point that is off the grid.
  std::optional<std::size_t> index_under(const Vector2& point) const;

  /// The cells that are reached from `seed` by steps to a side that `joins(from, to)` allows, nearest first.
  /// It passes over those that are `reached`, and adds to them.
  std::vector<std::size_t> flood(std::size_t seed, std::vector<bool>& reached,
                                 const std::function<bool(std::size_t, std::size_t)>& joins) const;

  float cell;
  Eigen::Vector2i cells;
  Vector2 corner;
};

/// A run of heights over one cell that a model fills.
struct HeightSpan {
  float low = 0;
  float high = 0;
  float slope = 1;      ///< Of its top, as the sine of its angle.
  bool is_lid = false;  ///< From below one sees the back of a surface, as from inside a box.

  /// Whether its top could be stood or sat on.
  bool is_level() const { return slope < 0.53F; }
};

/// What a model holds over each cell of a grid.
struct HeightField {
  HeightField(std::span<const Facet> facets, const FloorGrid& over);

  FloorGrid grid;
  std::vector<std::vector<HeightSpan>> columns;  ///< One for each cell, from the bottom up.
};

}  // namespace troupe
