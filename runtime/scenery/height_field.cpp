#include "runtime/scenery/height_field.h"

#include "runtime/program/placement.h"

namespace troupe {
namespace {

constexpr float touching = 0.02F;     ///< Of a cell. What goes no further into one stays out of it.
constexpr float same_height = 0.01F;  ///< Metres.

/// A triangle that has been cut by up to four lines.
struct ClippedFacet {
  /// The part whose coordinate on `axis` is from `low` to `high`.
  ClippedFacet between(int axis, float low, float high) const {
    return beyond(axis, 1, low).beyond(axis, -1, high);
  }

  ClippedFacet beyond(int axis, float sign, float limit) const {
    ClippedFacet kept;
    const auto keep = [&](const Vector3& corner) {
      if (kept.count < kept.corners.size()) kept.corners[kept.count++] = corner;
    };
    for (std::size_t i = 0; i < count; ++i) {
      const Vector3& next = corners[(i + 1) % count];
      const float here = sign * (corners[i][axis] - limit);
      const float there = sign * (next[axis] - limit);
      if (here >= 0) keep(corners[i]);
      if (here * there < 0) keep(corners[i] + here / (here - there) * (next - corners[i]));
    }
    return kept;
  }

  Eigen::AlignedBox3f box() const {
    Eigen::AlignedBox3f round;
    for (std::size_t i = 0; i < count; ++i) round.extend(corners[i]);
    return round;
  }

  std::array<Vector3, 8> corners;
  std::size_t count = 0;
};

/// The first and last cell along X (0) or Z (1). A wall on the line between two cells is in the one behind
/// it.
std::pair<int, int> cells_across(const FloorGrid& grid, int axis, float low, float high, float facing) {
  const auto cell_at = [&](float coordinate, float nudge) {
    const float place = std::floor((coordinate - grid.corner[axis]) / grid.cell + nudge);
    return static_cast<int>(std::clamp(place, -1.0F, static_cast<float>(grid.cells[axis])));
  };
  int first = cell_at(low, touching);
  int last = cell_at(high, -touching);
  if (first > last) first = last = facing > 0 ? last : first;
  return {std::max(first, 0), std::min(last, grid.cells[axis] - 1)};
}

void add_span(std::vector<HeightSpan>& column, HeightSpan span) {
  const auto first = std::ranges::find_if(
      column, [&](const HeightSpan& each) { return each.high + same_height >= span.low; });
  auto last = first;
  for (; last != column.end() && last->low <= span.high + same_height; ++last) {
    if (last->high > span.high - same_height)
      span.slope = last->high < span.high + same_height ? std::min(span.slope, last->slope) : last->slope;
    if (last->low < span.low + same_height)
      span.is_lid = last->is_lid && (span.is_lid || last->low < span.low - same_height);
    span.low = std::min(span.low, last->low);
    span.high = std::max(span.high, last->high);
  }
  column.insert(column.erase(first, last), span);
}

}  // namespace

FloorGrid::FloorGrid(const Eigen::AlignedBox2f& area, float cell_size)
    : cell(cell_size),
      // The count is even and leaves a margin, and round sizes do not fall where it changes.
      cells(2 * ((area.sizes().array() / (2 * cell_size) + 1.37F).cast<int>())),
      corner(area.center() - cell_size / 2 * cells.cast<float>()) {}

std::optional<std::size_t> FloorGrid::index_under(const Vector2& point) const {
  const Eigen::Vector2i at = ((point - corner) / cell).array().floor().max(-1).min(1e6F).cast<int>();
  return holds(at) ? std::optional(index_of(at)) : std::nullopt;
}

std::vector<std::size_t> FloorGrid::flood(std::size_t seed, std::vector<bool>& reached,
                                          const std::function<bool(std::size_t, std::size_t)>& joins) const {
  std::vector<std::size_t> found{seed};
  reached[seed] = true;
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const auto& [x, z] : {std::pair(1, 0), {-1, 0}, {0, 1}, {0, -1}}) {
      const Eigen::Vector2i beside = cell_of(found[next]) + Eigen::Vector2i(x, z);
      if (!holds(beside) || reached[index_of(beside)] || !joins(found[next], index_of(beside))) continue;
      reached[index_of(beside)] = true;
      found.push_back(index_of(beside));
    }
  }
  return found;
}

HeightField::HeightField(std::span<const Facet> facets, const FloorGrid& over)
    : grid(over), columns(over.size()) {
  for (const Facet& facet : facets) {
    const Vector3 normal = facet.area().normalized();
    if (normal.isZero(0)) continue;
    const ClippedFacet whole{{facet.corners[0], facet.corners[1], facet.corners[2]}, 3};
    const Eigen::AlignedBox3f box = whole.box();
    const auto [near, far] = cells_across(grid, 1, box.min().z(), box.max().z(), normal.z());
    for (int z = near; z <= far; ++z) {
      const float row_from = grid.corner.y() + grid.cell * static_cast<float>(z);
      const ClippedFacet row = near == far ? whole : whole.between(2, row_from, row_from + grid.cell);
      if (row.count == 0) continue;
      const Eigen::AlignedBox3f strip = row.box();
      const auto [left, right] = cells_across(grid, 0, strip.min().x(), strip.max().x(), normal.x());
      const bool is_even = left == right || strip.sizes().y() < same_height / 10;
      for (int x = left; x <= right; ++x) {
        const float from = grid.corner.x() + grid.cell * static_cast<float>(x);
        const Eigen::AlignedBox3f part = is_even ? strip : row.between(0, from, from + grid.cell).box();
        if (part.isEmpty()) continue;
        add_span(columns[grid.index_of({x, z})],
                 {part.min().y(), part.max().y(), on_floor(normal).norm(), normal.y() > 0.1F});
      }
    }
  }
}

}  // namespace troupe
