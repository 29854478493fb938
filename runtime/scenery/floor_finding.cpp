#include "runtime/scenery/floor_finding.h"

#include <map>

#include "runtime/program/placement.h"
#include "runtime/scenery/storey.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct FloorSearch {
  float cell = 0.1F;
  float most_cells = 400;  ///< Along a side.
  float same_level = 0.05F;
  std::size_t most_levels = 8;
  float least_room = 0.4F;
  float gathering_room = 2.2F;
  float least_deck = 6;  ///< Square metres. A smaller surface that is raised and open is furniture.
  float lowest_deck = 0.2F;
  float highest_furniture = 1.3F;
  float walking_room = 0.3F;
  float way_in = 6;
  float hiding = 0.5F;  ///< To each side of one who is out of sight.
  float lowest_screen = 1.8F;

  // The spot that is worth most is taken. Its room counts as it is, up to that of a gathering.
  float inside = 2.5F;  ///< In full for a room that is the share `main_room` of all that is built.
  float main_room = 0.05F;
  float covered = 0.3F;
  float in_a_box = -5;     ///< Under a lid, with no furniture to show that this is a room.
  float borrowed = -2.1F;  ///< On the studio's floor.
  float sloping = -3;      ///< At the slope of `ramp` or more, since people stand on one level.
  float ramp = 0.04F;
  float at_zero = 0.5F;
  float tenfold_area = 0.3F;
  float off_centre = -0.02F;  ///< For each metre, as are the next two.
  float upstairs = -0.02F;
  float off_the_wish = -10;
};

constexpr FloorSearch floor_search;

struct Level {
  float height = 0;
  bool is_own = true;
};

/// The heights at which most cells could be stood on.
std::vector<Level> levels_of(const HeightField& field) {
  constexpr float standing_height = 1.8F;
  std::vector<float> tops;
  for (const std::vector<HeightSpan>& column : field.columns) {
    for (std::size_t i = 0; i < column.size(); ++i) {
      if (column[i].is_level() &&
          (i + 1 == column.size() || column[i + 1].low > column[i].high + standing_height))
        tops.push_back(column[i].high);
    }
  }
  std::ranges::sort(tops);
  const float band = floor_search.same_level * field.grid.cell / floor_search.cell;
  std::vector<Level> levels;
  while (!tops.empty() && levels.size() < floor_search.most_levels) {
    std::ranges::subrange most(tops.begin(), tops.begin());
    for (auto first = tops.begin(), last = first; first != tops.end(); ++first) {
      while (last != tops.end() && *last <= *first + band) ++last;
      if (last - first > std::ssize(most)) most = {first, last};
    }
    levels.push_back({most[std::ssize(most) / 2]});
    tops.erase(most.begin(), most.end());
  }
  return levels;
}

/// A backdrop may be sunk a little into the ground, and anything else is put down on it.
float height_on_studio_floor(const Eigen::AlignedBox3f& extent) {
  return extent.min().y() < 0 && -extent.min().y() < 0.3F * extent.sizes().y() ? 0 : extent.min().y();
}

bool is_backdrop(const Eigen::AlignedBox3f& extent) {
  return on_floor(extent.sizes()).minCoeff() < floor_search.gathering_room;
}

/// People gather in front of a backdrop or a lone piece of furniture.
Eigen::AlignedBox2f ground_round(const Eigen::AlignedBox3f& extent) {
  const Vector2 in_front(0, is_backdrop(extent) ? 2 * floor_search.gathering_room : 0);
  return {on_floor(extent.min()), Vector2(on_floor(extent.max()) + in_front)};
}

/// Keeps the best spot of all the levels that it is shown.
class FloorChoice {
 public:
  FloorChoice(const HeightField& field, const Eigen::AlignedBox3f& extent, const FloorWishes& wishes)
      : field_(field), grid_(field.grid), extent_(extent), wishes_(wishes) {}

  void consider(const Level& level) {
    cells_ = storey_at(field_, level.height, !level.is_own);
    Eigen::AlignedBox2f built;
    for (std::size_t index = 0; index < cells_.size(); ++index) {
      if (cells_[index].top > floor_search.highest_furniture || cells_[index].is_covered)
        built.extend(grid_.centre_of(index));
    }
    built_area_ = built.isEmpty() ? 0 : built.volume();
    std::vector<bool> reached(cells_.size());
    for (std::size_t seed = 0; seed < cells_.size(); ++seed) {
      if (reached[seed] || !cells_[seed].is_free()) continue;
      bool is_furnished = false;
      const std::vector<std::size_t> region = grid_.flood(seed, reached, [&](std::size_t, std::size_t to) {
        is_furnished |= grid_.cell == floor_search.cell && cells_[to].top > 0 &&
                        cells_[to].top < floor_search.highest_furniture;
        return cells_[to].is_free();
      });
      consider(level, region, is_furnished);
    }
  }

  const FoundFloor& best() const { return best_; }

 private:
  static bool is_inside(const StoreyCell& cell) { return cell.walls >= (cell.is_covered ? 2 : 3); }

  Vector2 centre_of(const Level& level, std::span<const std::size_t> region) const {
    if (!level.is_own) return on_floor(extent_.center());
    Eigen::Vector2d sum = Eigen::Vector2d::Zero();
    for (const std::size_t index : region) sum += grid_.centre_of(index).cast<double>();
    return (sum / static_cast<double>(region.size())).cast<float>();
  }

  float worth_of(const Level& level, float area) const {
    return (level.is_own ? floor_search.tenfold_area * std::log10(area) : floor_search.borrowed) +
           (std::abs(level.height) < floor_search.same_level / 2 ? floor_search.at_zero : 0) +
           floor_search.upstairs * (level.height - extent_.min().y()) +
           floor_search.off_the_wish * std::abs(level.height - wishes_.near_height.value_or(level.height));
  }

  void consider(const Level& level, std::span<const std::size_t> region, bool is_furnished) {
    const float area = static_cast<float>(region.size()) * grid_.cell * grid_.cell;
    const bool may_be_furniture = level.is_own && area < floor_search.least_deck &&
                                  level.height > extent_.min().y() + floor_search.lowest_deck;
    const Vector2 centre = centre_of(level, region);
    const float of_region = worth_of(level, area);
    const float of_walls = floor_search.inside * area / std::max(area, floor_search.main_room * built_area_);
    std::optional<std::size_t> chosen;
    for (const std::size_t index : region) {
      const StoreyCell& cell = cells_[index];
      const Vector2 spot = grid_.centre_of(index);
      if (!wishes_.middle &&
          ((level.is_own && cell.room < floor_search.least_room) || (may_be_furniture && !cell.is_covered)))
        continue;
      const float worth = of_region + std::min(cell.room, floor_search.gathering_room) +
                          (cell.walls >= 3 || (is_inside(cell) && is_furnished) ? of_walls : 0) +
                          (cell.is_covered ? floor_search.covered : 0) +
                          (cell.is_lidded && !is_furnished ? floor_search.in_a_box : 0) +
                          floor_search.sloping * std::min(cell.slope / floor_search.ramp, 1.0F) +
                          floor_search.off_centre * (spot - centre).norm() +
                          floor_search.off_the_wish * (spot - wishes_.middle.value_or(spot)).norm();
      if (worth > most_) std::tie(most_, chosen) = std::pair(worth, index);
    }
    if (!chosen) return;
    // An origin that has all the room that is needed was put there on purpose.
    const std::optional<std::size_t> origin = grid_.index_under(Vector2::Zero());
    const bool is_at_origin = !wishes_.middle && origin && std::ranges::count(region, *origin) > 0 &&
                              cells_[*origin].room >= floor_search.gathering_room &&
                              is_inside(cells_[*origin]) == is_inside(cells_[*chosen]);
    take(level, is_at_origin ? *origin : *chosen);
    best_.middle = is_at_origin ? Vector2::Zero() : wishes_.middle.value_or(best_.middle);
  }

  void take(const Level& level, std::size_t index) {
    const StoreyCell& cell = cells_[index];
    best_ = {.height = wishes_.height.value_or(level.height + *cell.ground),
             .middle = grid_.centre_of(index),
             .room = cell.room,
             .is_own = level.is_own,
             .is_inside = is_inside(cell),
             .is_lidded = cell.is_lidded};
    if (best_.is_inside) best_.way_in = way_to(index);
  }

  bool is_walled_off(const Vector2& from, const Vector2& to) const {
    const int steps = static_cast<int>(2 * (to - from).norm() / grid_.cell);
    for (int step = 1; step < steps; ++step) {
      const auto index =
          grid_.index_under(from + (to - from) * static_cast<float>(step) / static_cast<float>(steps));
      if (index && cells_[*index].top > floor_search.lowest_screen) return true;
    }
    return false;
  }

  /// From the nearest spot that a wall hides, as beyond a doorway, or else from the farthest.
  std::optional<std::array<Vector2, 2>> way_to(std::size_t middle) const {
    std::vector<bool> reached(cells_.size());
    std::map<std::size_t, std::size_t> came_from;
    const std::vector<std::size_t> walked =
        grid_.flood(middle, reached, [&](std::size_t from, std::size_t to) {
          const bool is_open = cells_[to].room >= floor_search.walking_room &&
                               (grid_.centre_of(to) - grid_.centre_of(middle)).norm() < floor_search.way_in;
          if (is_open) came_from[to] = from;
          return is_open;
        });
    const Vector2 start = grid_.centre_of(middle);
    const auto hidden = std::ranges::find_if(walked, [&](std::size_t index) {
      const Vector2 spot = grid_.centre_of(index);
      const Vector2 aside = floor_search.hiding * turned((spot - start).normalized(), pi / 2);
      return is_walled_off(start, spot + aside) && is_walled_off(start, spot) &&
             is_walled_off(start, spot - aside);
    });
    const std::size_t end = hidden != walked.end() ? *hidden : walked.back();
    const Vector2 far = grid_.centre_of(end);
    const float step = std::min((far - start).norm() / 3, 1.0F);
    for (std::size_t at = end; at != middle; at = came_from[at]) {
      if ((grid_.centre_of(at) - far).norm() > step && !is_walled_off(start, grid_.centre_of(at)))
        return std::array{far, grid_.centre_of(at)};
    }
    return std::nullopt;
  }

  const HeightField& field_;
  const FloorGrid& grid_;
  Eigen::AlignedBox3f extent_;
  const FloorWishes& wishes_;
  std::vector<StoreyCell> cells_;  ///< These two are of the level in hand.
  float built_area_ = 0;
  FoundFloor best_{.height = wishes_.height.value_or(height_on_studio_floor(extent_)),
                   .middle = wishes_.middle.value_or(
                       Vector2(extent_.center().x(), extent_.max().z() + floor_search.gathering_room))};
  float most_ = -HUGE_VALF;
};

FoundFloor floor_on(const HeightField& field, const Eigen::AlignedBox3f& extent, const FloorWishes& wishes) {
  FloorChoice choice(field, extent, wishes);
  for (const Level& level : wishes.height ? std::vector{Level{*wishes.height}} : levels_of(field))
    choice.consider(level);
  choice.consider({wishes.height.value_or(height_on_studio_floor(extent)), false});
  return choice.best();
}

}  // namespace

FloorGrid coarse_grid_over(const Eigen::AlignedBox3f& extent) {
  const Eigen::AlignedBox2f area = ground_round(extent);
  return {area, std::max(floor_search.cell, area.sizes().maxCoeff() / floor_search.most_cells)};
}

FloorGrid grid_round(const Vector2& spot, const Eigen::AlignedBox3f& extent) {
  FloorGrid whole = coarse_grid_over(extent);
  if (whole.cell == floor_search.cell) return whole;
  const Vector2 reach = Vector2::Constant(floor_search.cell * floor_search.most_cells / 2);
  const Eigen::AlignedBox2f near(Vector2(spot - reach), Vector2(spot + reach));
  return {near.intersection(ground_round(extent)).extend(spot), floor_search.cell};
}

FoundFloor find_floor(std::span<const Facet> facets, const FloorWishes& wishes) {
  const Eigen::AlignedBox3f extent = extent_of(facets);
  const FloorGrid whole = coarse_grid_over(extent);
  if (whole.cell == floor_search.cell) return floor_on(HeightField(facets, whole), extent, wishes);
  const Vector2 roughly = wishes.middle ? *wishes.middle : floor_on({facets, whole}, extent, wishes).middle;
  return floor_on(HeightField(facets, grid_round(roughly, extent)), extent, wishes);
}

}  // namespace troupe
