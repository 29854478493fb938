#include "runtime/scenery/level_patches.h"

#include <unordered_map>

namespace troupe {
namespace {

/// Lengths are metres.
struct PatchSizes {
  float lowest = 0.28F;
  float highest = 1.2F;
  float overhead = 1.35F;  ///< What starts higher, such as a cupboard on a wall, hides nothing.
  float step = 0.03F;      ///< From one cell to the next of the same surface.
  float seam = 0.07F;      ///< A narrower dip is between two cushions of one seat.
  float narrowest = 0.22F;
  float flat = 0.004F;
  float knees = 0.55F;
  float filled_by_shape = 0.72F;  ///< Of its rectangle. An L fills less,
  float filled_by_disc = 0.86F;   ///< and what fills more is no disc.
  int most_parts = 4;
};

constexpr PatchSizes patch_sizes;

/// Raises each cell of a narrow dip to the lower of its banks.
void close_seams(const FloorGrid& grid, std::vector<HeightSpan>& tops) {
  const int reach = static_cast<int>(std::ceil(patch_sizes.seam / grid.cell));
  const std::vector<HeightSpan> before = tops;
  for (std::size_t index = 0; index < tops.size(); ++index) {
    if (before[index].high < patch_sizes.lowest / 2) continue;
    for (const Eigen::Vector2i& step : {Eigen::Vector2i(reach, 0), Eigen::Vector2i(0, reach)}) {
      const Eigen::Vector2i at = grid.cell_of(index);
      if (!grid.holds(at - step) || !grid.holds(at + step)) continue;
      const HeightSpan& one = before[grid.index_of(at - step)];
      const HeightSpan& other = before[grid.index_of(at + step)];
      const float banks = std::min(one.high, other.high);
      if (one.is_level() && other.is_level() && std::abs(one.high - other.high) < patch_sizes.step &&
          before[index].high < banks + patch_sizes.flat)
        tops[index] = {before[index].low, banks, 0};
    }
  }
}

}  // namespace

Relief::Relief(std::span<const Facet> facets, const FloorGrid& grid) : grid_(grid) {
  for (const std::vector<HeightSpan>& column : HeightField(facets, grid).columns) {
    HeightSpan top;
    bool is_open = true;
    for (const HeightSpan& span : column) {
      if (span.low > patch_sizes.overhead || span.high <= 0) continue;
      top = span;
      is_open &= span.low > patch_sizes.knees || span.high < patch_sizes.lowest;
    }
    tops_.push_back(top);
    is_open_below_.push_back(is_open);
  }
  close_seams(grid_, tops_);
}

float Relief::height_at(const Vector2& point) const {
  const std::optional<std::size_t> index = grid_.index_under(point);
  return index ? tops_[*index].high : 0;
}

/// What stands on a table counts as table.
float Relief::share_filled(const Patch& patch) const {
  constexpr int steps = 16;
  int filled = 0;
  for (int i = 0; i < steps * steps; ++i) {
    const Vector2 share = (Eigen::Array2i(i % steps, i / steps).cast<float>() + 0.5F) * 2 / steps - 1;
    const Vector2 point =
        patch.place.position + turned(share.cwiseProduct(patch.half_size), patch.place.heading);
    filled += height_at(point) > patch.height - 3 * patch_sizes.step ? 1 : 0;
  }
  return static_cast<float>(filled) / (steps * steps);
}

Relief::Patch Relief::patch_round(std::span<const std::size_t> cells) const {
  constexpr float worth_turning = 0.93F;
  Patch patch;
  float least = HUGE_VALF;
  for (int degrees = 0; degrees < 90; ++degrees) {
    const float heading = radians(static_cast<float>(degrees));
    const Eigen::Matrix2f turn = Eigen::Rotation2Df(heading).toRotationMatrix();
    Eigen::AlignedBox2f box;
    for (const std::size_t index : cells) box.extend(turn * grid_.centre_of(index));
    if (box.volume() >= least) continue;
    least = box.volume() * (degrees == 0 ? worth_turning : 1);
    patch.place = {turned(box.center(), heading), heading};
    patch.half_size = box.sizes() / 2;
  }
  std::vector<float> heights;
  for (const std::size_t index : cells) heights.push_back(tops_[index].high);
  std::ranges::sort(heights);
  patch.height = heights[heights.size() / 2];
  patch.is_flat = heights[heights.size() * 9 / 10] - heights[heights.size() / 5] < patch_sizes.flat;
  const auto open = std::ranges::count_if(cells, [&](std::size_t index) { return is_open_below_[index]; });
  // The inside of a cupboard is open too, so the rim must be as well.
  const auto is_open_at = [&](const Vector2& side) {
    const auto edge = grid_.index_under(patch.place.position +
                                        turned(side.cwiseProduct(patch.half_size), patch.place.heading));
    return edge && is_open_below_[*edge] && tops_[*edge].high > patch_sizes.knees;
  };
  patch.has_knee_room =
      2 * open > std::ssize(cells) &&
      std::ranges::any_of(std::array<Vector2, 4>{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}}, is_open_at);
  return patch;
}

std::vector<std::size_t> Relief::take_largest_rectangle(std::vector<std::size_t>& cells) const {
  std::ranges::sort(cells);
  // How many cells in a row end at each one, along X.
  std::unordered_map<std::size_t, int> runs;
  Eigen::AlignedBox2i largest;
  int most = 0;
  for (const std::size_t index : cells) {
    const Eigen::Vector2i at = grid_.cell_of(index);
    int width = runs[index] = at.x() > 0 && runs.contains(index - 1) ? runs[index - 1] + 1 : 1;
    for (int z = at.y(); z >= 0 && runs.contains(grid_.index_of({at.x(), z})); --z) {
      width = std::min(width, runs[grid_.index_of({at.x(), z})]);
      if (width * (at.y() - z + 1) <= most) continue;
      most = width * (at.y() - z + 1);
      largest = {Eigen::Vector2i(at.x() - width + 1, z), at};
    }
  }
  const auto within = std::ranges::stable_partition(
      cells, [&](std::size_t index) { return !largest.contains(grid_.cell_of(index)); });
  std::vector<std::size_t> taken(within.begin(), within.end());
  cells.erase(within.begin(), within.end());
  return taken;
}

std::vector<Relief::Patch> Relief::patches() const {
  const auto is_surface = [&](std::size_t index) {
    const HeightSpan& top = tops_[index];
    return top.is_level() && top.high >= patch_sizes.lowest && top.high <= patch_sizes.highest;
  };
  const auto fewest = static_cast<std::size_t>(std::pow(patch_sizes.narrowest / grid_.cell, 2.0F));
  std::vector<Patch> found;
  std::vector<bool> reached(tops_.size());
  for (std::size_t seed = 0; seed < tops_.size(); ++seed) {
    if (reached[seed] || !is_surface(seed)) continue;
    std::vector<std::size_t> cells = grid_.flood(seed, reached, [&](std::size_t from, std::size_t to) {
      return is_surface(to) && std::abs(tops_[to].high - tops_[from].high) < patch_sizes.step;
    });
    if (cells.size() <= fewest) continue;
    Patch whole = patch_round(cells);
    if (const float filled = share_filled(whole); filled >= patch_sizes.filled_by_shape) {
      whole.is_round = filled < patch_sizes.filled_by_disc;
      found.push_back(std::move(whole));
      continue;
    }
    for (int part = 0; part < patch_sizes.most_parts && cells.size() > fewest; ++part)
      found.push_back(patch_round(take_largest_rectangle(cells)));
  }
  std::erase_if(found,
                [](const Patch& each) { return 2 * each.half_size.minCoeff() < patch_sizes.narrowest; });
  return found;
}

}  // namespace troupe
