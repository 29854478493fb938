#include "runtime/scenery/storey.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct Headroom {
  float unevenness = 0.04F;
  float slope = 0.06F;   ///< Across one cell of a coarse grid, that is still the same floor.
  float lowest = 0.15F;  ///< What is lower is stepped over.
  float highest = 1.8F;  ///< What starts higher is walked under.
  float highest_ceiling = 8;
  float lowest_wall = 1.5F;
  float farthest_wall = 15;
  float most_room = 1000;
};

constexpr Headroom headroom;

StoreyCell cell_from(std::span<const HeightSpan> column, float height, float tolerance) {
  StoreyCell cell;
  for (const HeightSpan& span : column) {
    const float low = span.low - height;
    const float high = span.high - height;
    if (span.is_level() && std::abs(high) <= tolerance) {
      cell.ground = high;
      cell.slope = span.slope;
    } else if (low >= headroom.highest) {
      cell.is_covered = low < headroom.highest_ceiling;
      cell.is_lidded = span.is_lid;
      break;
    } else if (high > headroom.lowest) {
      cell.top = high;
    }
  }
  return cell;
}

/// Sweeps each row and each column both ways.
void count_walls(const FloorGrid& grid, std::vector<StoreyCell>& cells) {
  for (const auto& [axis, backward] : {std::pair(0, false), {0, true}, {1, false}, {1, true}}) {
    for (int line = 0; line < grid.cells[1 - axis]; ++line) {
      float since_wall = HUGE_VALF;
      for (int step = 0; step < grid.cells[axis]; ++step) {
        const int along = backward ? grid.cells[axis] - 1 - step : step;
        StoreyCell& cell =
            cells[grid.index_of(axis == 0 ? Eigen::Vector2i(along, line) : Eigen::Vector2i(line, along))];
        since_wall = cell.top > headroom.lowest_wall ? 0 : since_wall + grid.cell;
        cell.walls += since_wall < headroom.farthest_wall ? 1 : 0;
      }
    }
  }
}

/// A chamfer distance transform, in one pass each way.
void measure_room(const FloorGrid& grid, std::vector<StoreyCell>& cells) {
  for (StoreyCell& cell : cells) cell.room = cell.is_free() ? headroom.most_room : -grid.cell / 2;
  for (const int way : {1, -1}) {
    for (std::size_t turn = 0; turn < cells.size(); ++turn) {
      const std::size_t index = way > 0 ? turn : cells.size() - 1 - turn;
      const Eigen::Vector2i at = grid.cell_of(index);
      for (const auto& [x, z] :
           {std::pair(1, 0), {1, 1}, {0, 1}, {-1, 1}, {2, 1}, {1, 2}, {-1, 2}, {-2, 1}}) {
        const Eigen::Vector2i step = way * Eigen::Vector2i(x, z);
        if (!grid.holds(at - step)) continue;
        cells[index].room = std::min(
            cells[index].room, cells[grid.index_of(at - step)].room + grid.cell * step.cast<float>().norm());
      }
    }
  }
}

}  // namespace

std::vector<StoreyCell> storey_at(const HeightField& field, float height, bool is_paved) {
  const float tolerance = std::max(headroom.unevenness, headroom.slope * field.grid.cell);
  std::vector<StoreyCell> cells;
  cells.reserve(field.columns.size());
  for (const std::vector<HeightSpan>& column : field.columns) {
    StoreyCell& cell = cells.emplace_back(cell_from(column, height, tolerance));
    if (is_paved) cell.ground = 0;
  }
  count_walls(field.grid, cells);
  measure_room(field.grid, cells);
  return cells;
}

}  // namespace troupe
