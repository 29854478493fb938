#include "runtime/scenery/survey.h"

#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/scenery/sets.h"

namespace troupe {
namespace {

/// In metres.
struct SurveyParameters {
  float lowest = 0.15F;  ///< What is lower is stepped over.
  float highest = 1.8F;  ///< What starts higher is walked under.
  float cell = 0.1F;
  float most_cells = 400;  ///< Along a side; a larger set has larger cells.
  float height_step = 0.25F;
  float gathering_room = 2.2F;
  float lowest_seat = 0.25F;
  float highest_seat = 0.7F;
};

constexpr SurveyParameters surveying;

using Polygon = std::vector<Vector3>;

/// The part of a polygon whose coordinate on `axis` is from `low` to `high`.
Polygon slice_of(Polygon polygon, int axis, float low, float high) {
  for (const auto& [sign, limit] : {std::pair(1.0F, low), std::pair(-1.0F, high)}) {
    Polygon kept;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
      const Vector3& next = polygon[(i + 1) % polygon.size()];
      const float here = sign * (polygon[i][axis] - limit);
      const float there = sign * (next[axis] - limit);
      if (here >= 0) kept.push_back(polygon[i]);
      if (here * there < 0) kept.emplace_back(polygon[i] + here / (here - there) * (next - polygon[i]));
    }
    polygon = std::move(kept);
  }
  return polygon;
}

Eigen::AlignedBox3f box_round(const Polygon& polygon) {
  Eigen::AlignedBox3f box;
  for (const Vector3& point : polygon) box.extend(point);
  return box;
}

/// How high the things are that stand in a walker's way, on a grid over the floor.
class HeightMap {
 public:
  explicit HeightMap(const Model& model) {
    Eigen::AlignedBox3f box;
    for_each_slice(model, [&](const Polygon& slice, float) { box.extend(box_round(slice)); });
    if (box.isEmpty()) return;
    cell_ = std::max(surveying.cell, on_floor(box.sizes()).maxCoeff() / surveying.most_cells);
    origin_ = on_floor(box.min());
    const Eigen::Vector2i cells = (on_floor(box.sizes()) / cell_).cast<int>().array() + 1;
    steps_.setZero(cells.x(), cells.y());
    for_each_slice(model, [&](const Polygon& slice, float top) { raise(slice, top); });
  }

  /// Covers the cells of each height with few rectangles, and clears the map.
  std::vector<Obstacle> take_obstacles() {
    std::vector<Obstacle> obstacles;
    for (int z = 0; z < steps_.cols(); ++z) {
      for (int x = 0; x < steps_.rows(); ++x) {
        const int steps = steps_(x, z);
        if (steps == 0) continue;
        int width = 1;
        int depth = 1;
        while (x + width < steps_.rows() && steps_(x + width, z) == steps) ++width;
        while (z + depth < steps_.cols() && (steps_.block(x, z + depth, width, 1) == steps).all()) ++depth;
        steps_.block(x, z, width, depth).setZero();
        const Vector2 half = cell_ / 2 * Eigen::Vector2i(width, depth).cast<float>();
        obstacles.push_back({"set",
                             {origin_ + cell_ * Eigen::Vector2i(x, z).cast<float>() + half},
                             half,
                             0,
                             surveying.height_step * static_cast<float>(steps)});
      }
    }
    return obstacles;
  }

 private:
  static void for_each_slice(const Model& model, const std::function<void(const Polygon&, float top)>& take) {
    for (const Surface& surface : model.surfaces) {
      for (const Triangle& triangle : surface.mesh.triangles) {
        Polygon corners;
        for (const VertexIndex i : triangle) corners.push_back(surface.mesh.vertices[i].position);
        const Polygon slice = slice_of(corners, 1, surveying.lowest, surveying.highest);
        if (!slice.empty()) take(slice, box_round(corners).max().y());
      }
    }
  }

  /// The first and last cell along an axis. What only touches a cell's edge stays out of it.
  std::pair<int, int> cells_between(float low, float high, int axis) const {
    constexpr float touch = 1e-3F;
    const int last = static_cast<int>(axis == 0 ? steps_.rows() : steps_.cols()) - 1;
    const int end = std::clamp(static_cast<int>((high - origin_[axis]) / cell_ - touch), 0, last);
    return {std::clamp(static_cast<int>((low - origin_[axis]) / cell_ + touch), 0, end), end};
  }

  void raise(const Polygon& slice, float top) {
    // Whatever is taller than people gets one height, so that a wall is one obstacle.
    const float height = top > surveying.highest ? 3 : top;
    const int steps = static_cast<int>(std::ceil(height / surveying.height_step - 1e-3F));
    const Eigen::AlignedBox3f box = box_round(slice);
    const auto [first_row, last_row] = cells_between(box.min().z(), box.max().z(), 1);
    for (int z = first_row; z <= last_row; ++z) {
      const float from = origin_.y() + cell_ * static_cast<float>(z);
      const Eigen::AlignedBox3f row =
          first_row == last_row ? box : box_round(slice_of(slice, 2, from, from + cell_));
      if (row.isEmpty()) continue;
      const auto [first, last] = cells_between(row.min().x(), row.max().x(), 0);
      for (int x = first; x <= last; ++x) steps_(x, z) = std::max(steps_(x, z), steps);
    }
  }

  Vector2 origin_ = Vector2::Zero();
  float cell_ = surveying.cell;
  Eigen::ArrayXXi steps_;
};

/// The spot within the model with the most room round it, and of those the nearest to the origin.
Vector2 roomiest_spot(const Model& model, std::span<const Obstacle> obstacles) {
  const auto worth = [&](const Vector2& spot) {
    float room = surveying.gathering_room;
    for (const Obstacle& obstacle : obstacles) room = std::min(room, distance_to(obstacle, spot));
    return room - 0.1F * spot.norm();
  };
  Eigen::AlignedBox3f box = extent_of(model);
  // A backdrop or a lone piece of furniture has no floor of its own, so people gather in front of it.
  if (on_floor(box.sizes()).minCoeff() < surveying.gathering_room)
    box.max().z() += 2 * surveying.gathering_room;
  constexpr int steps = 24;
  Vector2 best = Vector2::Zero().cwiseMax(on_floor(box.min())).cwiseMin(on_floor(box.max()));
  float most = worth(best);
  for (int i = 0; i < steps * steps; ++i) {
    const Vector2 share = (Eigen::Array2i(i % steps, i / steps).cast<float>() + 0.5F) / steps;
    const Vector2 spot = on_floor(box.min()) + share.cwiseProduct(on_floor(box.sizes()));
    if (const float here = worth(spot); here > most) std::tie(best, most) = std::pair(spot, here);
  }
  return best;
}

Place place_of(const ModelMarker& marker) {
  Place place{marker.name, {on_floor(marker.position), heading_of(on_floor(marker.front))}, marker.position};
  const std::string name = lower_case(marker.name);
  const float height = marker.position.y();
  const bool is_seat = std::ranges::any_of(std::array{"seat", "chair", "stool", "bench", "sofa"},
                                           [&](const char* word) { return name.starts_with(word); });
  if (is_seat && height >= surveying.lowest_seat && height <= surveying.highest_seat)
    place.seat_height = height;
  if (height < surveying.lowest) place.sight.y() = 1.4F;
  return place;
}

}  // namespace

Eigen::AlignedBox3f extent_of(const Model& model) {
  Eigen::AlignedBox3f box;
  for (const Surface& surface : model.surfaces) {
    for (const Vertex& vertex : surface.mesh.vertices) box.extend(vertex.position);
  }
  return box;
}

void survey_set(const Model& model, std::span<const ModelMarker> markers, Scenery& scenery) {
  scenery.obstacles = HeightMap(model).take_obstacles();
  scenery.places.clear();
  const auto is_known = [&](std::string_view name) {
    return std::ranges::find(scenery.places, name, &Place::name) != scenery.places.end();
  };
  for (const ModelMarker& marker : markers) {
    const bool is_near = marker.position.cwiseAbs().maxCoeff() <= limits::coordinate;
    if (!is_near || is_known(marker.name) || lower_case(marker.name) == "camera") continue;
    const Place& place = scenery.places.emplace_back(place_of(marker));
    // A seat's own obstacles bear its name, as a chair's does.
    for (Obstacle& obstacle : scenery.obstacles) {
      if (place.seat_height && obstacle.top < surveying.highest &&
          distance_to(obstacle, place.stand.position) < 0.3F)
        obstacle.name = place.name;
    }
  }
  if (is_known("middle")) return;
  const Vector2 middle = roomiest_spot(model, scenery.obstacles);
  scenery.places.insert(scenery.places.begin(),
                        place_of({"middle", {middle.x(), 0, middle.y()}, Vector3::UnitZ()}));
}

}  // namespace troupe
