#include "runtime/scenery/fitting.h"

#include <map>

#include "runtime/program/placement.h"

namespace troupe {
namespace {

/// Lengths are metres.
struct RoomSizes {
  float usual_height = 2.8F;
  float narrowest = 3;
  float widest = 30;
  float lowest_furniture = 0.35F;
  float highest_furniture = 1.15F;
  float largest_top = 3;           ///< Square metres, of one facet.
  float least_furnished = 0.003F;  ///< The area of seats and tops, as a share of the floor's.
  float furnished = 1.5F;          ///< How much that speaks for a unit.
  float least_floor = 0.35F;       ///< As a share of the largest level surface.
  float largest_handy = 2.5F;
  float usual_handy = 0.8F;
  float tallest_prop = 30;
  float tallest_furniture = 3;
};

constexpr RoomSizes room_sizes;

/// The areas that face up, by height in the file's own unit.
class LevelAreas {
 public:
  explicit LevelAreas(std::span<const Facet> facets) : extent_(extent_of(facets)) {
    constexpr float steps = 2000;
    const float step = std::max(extent_.sizes().y() / steps, 1e-9F);
    std::map<float, float> areas;
    for (const Facet& facet : facets) {
      const Vector3 area = facet.area();
      if (area.y() <= 0.95F * area.norm()) continue;
      level_facets_.emplace_back(facet.centre().y() - extent_.min().y(), area.y());
      areas[step * std::round(level_facets_.back().first / step)] += area.y();
    }
    float largest = 0;
    for (const auto& [height, area] : areas) largest = std::max(largest, area);
    for (const auto& [height, area] : areas) {
      if (area < room_sizes.least_floor * largest) continue;
      std::tie(floor_, floor_area_) = std::pair(height, area);
      break;
    }
  }

  bool is_furnished_in(float unit) const {
    float sum = 0;
    for (const auto& [height, area] : level_facets_) {
      const float above = unit * (height - floor_);
      if (above >= room_sizes.lowest_furniture && above <= room_sizes.highest_furniture &&
          unit * unit * area < room_sizes.largest_top)
        sum += area;
    }
    return sum > room_sizes.least_furnished * floor_area_ && unit * unit * floor_area_ > room_sizes.narrowest;
  }

  /// How unlike a room the set would be, in natural logarithms of its measures.
  float misfit_in(const LengthUnit& unit) const {
    const Vector3 size = (unit.metres * extent_.sizes()).cwiseMax(1e-6F);
    const auto beyond = [](float ratio) { return std::log(std::max(ratio, 1.0F)); };
    const float height = std::max(size.y() - unit.metres * floor_, size.y() / 2);
    // A file in metres may be of any shape, and is doubted only if it is too tall or too small for people.
    if (unit.metres == 1) return beyond(height / room_sizes.usual_height) + 3 * beyond(1 / size.maxCoeff());
    if (unit.metres > 1 && !is_furnished_in(unit.metres)) return HUGE_VALF;
    return unit.rarity + std::abs(std::log(height / room_sizes.usual_height)) +
           beyond(on_floor(size).maxCoeff() / room_sizes.widest) +
           beyond(room_sizes.narrowest / on_floor(size).minCoeff()) -
           (is_furnished_in(unit.metres) ? room_sizes.furnished : 0);
  }

 private:
  Eigen::AlignedBox3f extent_;
  std::vector<std::pair<float, float>> level_facets_;  ///< The height and the area of each.
  float floor_ = 0;
  float floor_area_ = 0;
};

}  // namespace

bool seems_z_up(std::span<const Facet> facets) {
  const Eigen::AlignedBox3f extent = extent_of(facets);
  const Vector3 size = extent.sizes();
  if (size.z() >= size.head<2>().minCoeff() || size.z() < 0.2F * size.y()) return false;
  // Furniture rests on the floor, and only some of it is against a wall.
  Eigen::Array3f resting = Eigen::Array3f::Zero();
  float height = 0;
  float whole = 0;
  for (const Facet& facet : facets) {
    const Eigen::Array3f place = (facet.centre() - extent.min()).cwiseQuotient(size);
    const float area = facet.area().norm();
    // Walls are left out by their size, as they may be turned any way.
    if (area > 0.25F * size.z() * size.z() || (place - 0.5F).abs().maxCoeff() > 0.45F) continue;
    const Vector3 gap = extent_of(std::span(&facet, 1)).min() - extent.min();
    resting += area * (gap.array() < 0.08F * size.z()).cast<float>();
    height += area * place.z();
    whole += area;
  }
  return height < 0.35F * whole && resting.z() > resting.y() + 0.1F * whole;
}

const LengthUnit& likely_unit_of_set(std::span<const Facet> facets) {
  const LevelAreas areas(facets);
  if (areas.is_furnished_in(1)) return length_units.front();
  return *std::ranges::min_element(length_units, {},
                                   [&](const LengthUnit& unit) { return areas.misfit_in(unit); });
}

const LengthUnit& likely_unit_of_prop(const Vector3& size, bool is_handy) {
  const auto& [metres, centimetres, millimetres, inches, feet, decimetres, hundreds] = length_units;
  const float measure = is_handy ? size.maxCoeff() : size.y();
  if (measure <= (is_handy ? room_sizes.largest_handy : room_sizes.tallest_prop)) return metres;
  return centimetres.metres * measure <= (is_handy ? room_sizes.usual_handy : room_sizes.tallest_furniture)
             ? centimetres
             : millimetres;
}

Eigen::Affine3f transform_of(const ModelFit& fit) {
  Eigen::Matrix3f upright = Eigen::Matrix3f::Identity();
  if (fit.is_z_up) upright << 1, 0, 0, 0, 0, 1, 0, -1, 0;
  return Eigen::Translation3f(0, -fit.floor, 0) * Eigen::Affine3f(fit.unit * upright);
}

void fit_model(const ModelFit& fit, Model& model) {
  if (fit == ModelFit()) return;
  const Eigen::Affine3f transform = transform_of(fit);
  const Eigen::Matrix3f turn = transform.linear() / fit.unit;
  for (Surface& surface : model.surfaces) {
    for (Vertex& vertex : surface.mesh.vertices) {
      vertex.position = transform * vertex.position;
      vertex.normal = turn * vertex.normal;
    }
  }
}

}  // namespace troupe
