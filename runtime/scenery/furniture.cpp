#include "runtime/scenery/furniture.h"

#include <ranges>

namespace troupe {
namespace {

/// Lengths are metres.
struct FurnitureSizes {
  float highest_seat = 0.62F;
  float narrowest = 0.27F;  ///< Of a top, or a seat with no back. The arm of a sofa is narrower.
  float seat_width = 0.54F;
  float hips_behind_edge = 0.22F;
  float leg_room = 0.3F;
  float lowest_back = 0.15F;  ///< Over the seat.
  float highest_back = 1;     ///< What is taller is a wall.
  float back_within = 0.25F;
  float least_back = 0.1F;  ///< Its mean height along the side.
  float lowest_bench = 0.38F;
  float deepest_bench = 0.48F;
  float table_within = 0.6F;
  float standing_room = 0.45F;
  float stepped_over = 0.15F;
  float smallest_table = 0.1F;  ///< Square metres.
};

constexpr FurnitureSizes furniture_sizes;

using Patch = Relief::Patch;

/// One of the four sides of a patch, as one who sat on it would face.
struct PatchSide {
  PatchSide(const Patch& patch, int quarter)
      : centre{patch.place.position, wrap_angle(patch.place.heading + static_cast<float>(quarter) * pi / 2)},
        half_size(quarter % 2 == 0 ? patch.half_size : Vector2(patch.half_size.reverse())) {}

  /// `across` is in metres to the left of the centre, and `beyond` in metres past this side.
  Vector2 point(float across, float beyond) const {
    return centre.position + turned({across, half_size.y() + beyond}, centre.heading);
  }

  Placement centre;
  Vector2 half_size;
};

class FurnitureSearch {
 public:
  FurnitureSearch(std::span<const Facet> facets, const FloorGrid& grid, Vector2 middle)
      : relief_(facets, grid), patches_(relief_.patches()), middle_(std::move(middle)) {
    for (const Patch& patch : patches_) {
      if (patch.is_flat && patch.height > furniture_sizes.highest_seat &&
          2 * patch.half_size.minCoeff() > furniture_sizes.deepest_bench)
        tables_.push_back(patch);
    }
  }

  std::vector<FoundFurniture> find() const {
    std::vector<FoundFurniture> found;
    for (const Patch& patch : patches_) {
      if (const std::optional<int> front = front_of_seat(patch)) {
        std::vector<Placement> seats = seats_along(PatchSide(patch, *front));
        if (!seats.empty()) found.push_back({patch, std::move(seats)});
      } else if (const std::optional<Placement> stand = stand_at(patch); stand && is_top(patch)) {
        found.push_back({patch, {}, *stand});
      }
    }
    std::ranges::stable_sort(found, {}, [&](const FoundFurniture& each) {
      return (each.surface.place.position - middle_).norm();
    });
    return found;
  }

 private:
  static bool is_top(const Patch& patch) {
    return patch.is_flat && 2 * patch.half_size.minCoeff() >= furniture_sizes.narrowest &&
           4 * patch.half_size.prod() >= furniture_sizes.smallest_table;
  }

  bool is_floor(const Vector2& point) const {
    return relief_.height_at(point) < furniture_sizes.stepped_over;
  }

  /// The mean height of the back or the arm along a side.
  float rise_at(const Patch& patch, int quarter) const {
    const PatchSide side(patch, quarter);
    const std::array shares = {-0.6F, -0.3F, 0.0F, 0.3F, 0.6F};
    float sum = 0;
    for (const float share : shares) {
      float highest = 0;
      for (int step = 0; step <= 12; ++step) {
        const Vector2 point = side.point(share * side.half_size.x(),
                                         furniture_sizes.back_within * static_cast<float>(step) / 12);
        const float rise = relief_.height_at(point) - patch.height;
        const auto is_on = [&](const Patch& table) { return distance_to(table, point) < 0.06F; };
        // A back touches its seat, and a table beside it is none.
        if (rise > furniture_sizes.highest_back || std::ranges::any_of(tables_, is_on) ||
            (step > 4 && is_floor(point)))
          break;
        if (rise > furniture_sizes.lowest_back) highest = std::max(highest, rise);
      }
      sum += highest;
    }
    return sum / static_cast<float>(shares.size());
  }

  /// Nothing where the patch is no seat.
  std::optional<int> front_of_seat(const Patch& patch) const {
    if (patch.height > furniture_sizes.highest_seat) return std::nullopt;
    const auto quarters = std::views::iota(0, 4);
    const int front = std::ranges::max(quarters, {}, [&](int quarter) {
      return (rise_at(patch, quarter + 2) - rise_at(patch, quarter)) *
             PatchSide(patch, quarter).half_size.x();
    });
    if (rise_at(patch, front + 2) >= furniture_sizes.least_back) return front;
    const bool is_bench = patch.height >= furniture_sizes.lowest_bench &&
                          2 * patch.half_size.minCoeff() <= furniture_sizes.deepest_bench;
    if ((patch.is_flat && !is_bench) || 2 * patch.half_size.minCoeff() < furniture_sizes.narrowest)
      return std::nullopt;
    return std::ranges::max(quarters, {}, [&](int quarter) { return appeal_of(PatchSide(patch, quarter)); });
  }

  float appeal_of(const PatchSide& side) const {
    const bool is_at_table = std::ranges::any_of(tables_, [&](const Patch& table) {
      return distance_to(table, side.point(0, furniture_sizes.table_within)) < 0;
    });
    const float to_middle = std::cos(side.centre.heading - heading_of(middle_ - side.centre.position));
    return 3 * static_cast<float>(seats_along(side).size()) + (is_at_table ? 2.5F : 0) + to_middle;
  }

  std::vector<Placement> seats_along(const PatchSide& front) const {
    const int count = std::max(static_cast<int>(2 * front.half_size.x() / furniture_sizes.seat_width), 1);
    const float inset = std::min(furniture_sizes.hips_behind_edge, front.half_size.y());
    std::vector<Placement> seats;
    for (int i = 0; i < count; ++i) {
      const float across =
          front.half_size.x() * (static_cast<float>(2 * i + 1) / static_cast<float>(count) - 1);
      if (is_floor(front.point(across, furniture_sizes.leg_room)) &&
          is_floor(front.point(across, furniture_sizes.leg_room / 2)))
        seats.push_back({front.point(across, -inset), front.centre.heading});
    }
    return seats;
  }

  /// On the free side that is nearest to the middle.
  std::optional<Placement> stand_at(const Patch& patch) const {
    std::optional<Placement> best;
    for (int quarter = 0; quarter < 4; ++quarter) {
      const PatchSide side(patch, quarter);
      for (const float share : {0.0F, -0.7F, 0.7F}) {
        const float across = share * side.half_size.x();
        const Vector2 spot = side.point(across, furniture_sizes.standing_room);
        const bool is_free = std::ranges::all_of(std::views::iota(0, 24), [&](int i) {
          return is_floor(spot +
                          turned({0, 0.1F * static_cast<float>(i % 3 + 1)}, static_cast<float>(i) * pi / 12));
        });
        if (!is_free) continue;
        if (!best || (spot - middle_).norm() < (best->position - middle_).norm())
          best = {spot, wrap_angle(side.centre.heading + pi)};
        break;
      }
    }
    return best;
  }

  Relief relief_;
  std::vector<Patch> patches_;
  std::vector<Patch> tables_;
  Vector2 middle_;
};

}  // namespace

std::vector<FoundFurniture> find_furniture(std::span<const Facet> facets, const FloorGrid& grid,
                                           const Vector2& middle) {
  return FurnitureSearch(facets, grid, middle).find();
}

}  // namespace troupe
