#include "runtime/scenery/survey.h"

#include <fmt/core.h>

#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/scenery/furniture.h"
#include "runtime/scenery/sets.h"
#include "runtime/scenery/storey.h"

namespace troupe {
namespace {

/// In metres.
struct SurveyParameters {
  float on_floor = 0.15F;
  float eye_height = 1.4F;
  float wall_from = 1.8F;  ///< Whatever is taller gets one height, so that a wall is one obstacle.
  float wall_height = 3;
  float height_step = 0.25F;
  float lowest_seat = 0.25F;
  float highest_seat = 0.7F;
  float seat_surround = 0.3F;  ///< Within this of its middle, what is low is the seat's own.
  float furniture_cell = 0.04F;
  float furniture_within = 12;  ///< Of the middle.
  float prop_cell = 0.02F;
  float most_prop_cells = 300;  ///< Along a side.
  float rim = 0.04F;            ///< Between the level part of a piece of furniture and its outline.
};

constexpr SurveyParameters surveying;

/// What is in the way on one cell.
struct CellContent {
  float bottom = 0;
  float top = 0;  ///< 0 where nothing is.

  bool operator==(const CellContent&) const = default;
};

/// Covers the cells of each height with few rectangles.
void add_boxes(const FloorGrid& grid, std::vector<CellContent> cells, std::vector<Obstacle>& obstacles) {
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const CellContent content = cells[index];
    if (content.top == 0) continue;
    const Eigen::Vector2i first = grid.cell_of(index);
    const auto row = [&](int z, int width) {
      return std::span(cells).subspan(grid.index_of(first + Eigen::Vector2i(0, z)),
                                      static_cast<std::size_t>(width));
    };
    Eigen::Vector2i size(1, 1);
    while (first.x() + size.x() < grid.cells.x() && row(0, size.x() + 1).back() == content) ++size.x();
    while (first.y() + size.y() < grid.cells.y() &&
           std::ranges::count(row(size.y(), size.x()), content) == size.x())
      ++size.y();
    for (int z = 0; z < size.y(); ++z) std::ranges::fill(row(z, size.x()), CellContent());
    const Vector2 half = grid.cell / 2 * size.cast<float>();
    obstacles.push_back({"set",
                         {grid.centre_of(index) + half - Vector2::Constant(grid.cell / 2)},
                         half,
                         content.bottom,
                         content.top});
  }
}

/// Furniture that was found has a box of its own, which fits it better than cells do.
std::vector<CellContent> contents_of(std::span<const Facet> facets, const FloorGrid& grid, bool is_lidded,
                                     std::span<const FoundFurniture> furniture) {
  const std::vector<StoreyCell> storey = storey_at(HeightField(facets, grid), 0, true);
  std::vector<CellContent> cells(storey.size());
  for (std::size_t index = 0; index < cells.size(); ++index) {
    const float top = storey[index].top;
    if (top > surveying.wall_from || (storey[index].is_lidded && !is_lidded)) {
      cells[index].top = surveying.wall_height;
    } else if (top > 0) {
      cells[index].top = surveying.height_step * std::ceil(top / surveying.height_step - 1e-3F);
      for (const FoundFurniture& each : furniture) {
        const float away = distance_to(each.surface, grid.centre_of(index));
        if (top < each.surface.height + surveying.rim && away < grid.cell + surveying.rim) {
          cells[index] = {};
        } else if (away < 0 && cells[index].top > each.surface.height) {
          cells[index].bottom = each.surface.height;
        }
      }
    }
  }
  return cells;
}

/// A set that is too large for small cells has them round its middle, and larger ones elsewhere.
std::vector<Obstacle> obstacles_of(std::span<const Facet> facets, const FoundFloor& floor,
                                   std::span<const FoundFurniture> furniture) {
  const Eigen::AlignedBox3f extent = extent_of(facets);
  const FloorGrid near = grid_round(floor.middle, extent);
  const FloorGrid whole = coarse_grid_over(extent);
  std::vector<Obstacle> obstacles;
  add_boxes(near, contents_of(facets, near, floor.is_lidded, furniture), obstacles);
  if (whole.cell == near.cell) return obstacles;
  std::vector<CellContent> far = contents_of(facets, whole, floor.is_lidded, {});
  for (std::size_t index = 0; index < far.size(); ++index) {
    if (near.index_under(whole.centre_of(index))) far[index] = {};
  }
  add_boxes(whole, std::move(far), obstacles);
  return obstacles;
}

void add_furniture(const FoundFurniture& found, const std::function<std::string()>& next_name,
                   Layout& layout) {
  Tabletop surface = found.surface;
  const auto sight = [&](const Vector2& spot) { return Vector3(spot.x(), surface.height, spot.y()); };
  surface.name = next_name();
  layout.obstacles.push_back({surface.name, surface.place, surface.half_size, 0, surface.height});
  for (const Placement& seat : found.seats) {
    layout.places.push_back({&seat == found.seats.data() ? surface.name : next_name(), seat,
                             sight(seat.position), surface.height});
  }
  if (!found.seats.empty()) return;
  layout.places.push_back({surface.name, found.stand, sight(surface.place.position)});
  layout.tabletops.push_back(std::move(surface));
}

Place place_of(const ModelMarker& marker) {
  Place place{marker.name, {on_floor(marker.position), heading_of(on_floor(marker.front))}, marker.position};
  const std::string name = lower_case(marker.name);
  const float height = marker.position.y();
  const bool is_seat = std::ranges::any_of(std::array{"seat", "chair", "stool", "bench", "sofa"},
                                           [&](const char* word) { return name.starts_with(word); });
  if (is_seat && height >= surveying.lowest_seat && height <= surveying.highest_seat)
    place.seat_height = height;
  if (height < surveying.on_floor) place.sight.y() = surveying.eye_height;
  return place;
}

bool has_place(const Layout& layout, std::string_view name) {
  return std::ranges::count(layout.places, name, &Place::name) > 0;
}

std::vector<FoundFurniture> furniture_round(const Vector2& middle, std::span<const Facet> facets) {
  const Eigen::AlignedBox3f extent = extent_of(facets);
  const Vector2 reach = Vector2::Constant(surveying.furniture_within);
  const Eigen::AlignedBox2f area = Eigen::AlignedBox2f(on_floor(extent.min()), on_floor(extent.max()))
                                       .intersection({Vector2(middle - reach), Vector2(middle + reach)});
  return area.isEmpty() ? std::vector<FoundFurniture>()
                        : find_furniture(facets, {area, surveying.furniture_cell}, middle);
}

/// Its places are the markers, then the furniture that has none, and a way into a room that has no `door`.
Layout layout_of(std::span<const Facet> facets, const FoundFloor& floor,
                 std::span<const ModelMarker> markers) {
  Layout layout;
  layout.places.push_back(place_of({"middle", {floor.middle.x(), 0, floor.middle.y()}, Vector3::UnitZ()}));
  for (const ModelMarker& marker : markers) {
    if (marker.name == "middle") layout.places.front().stand.heading = place_of(marker).stand.heading;
    if (!has_place(layout, marker.name)) layout.places.push_back(place_of(marker));
  }
  const std::vector<FoundFurniture> furniture = furniture_round(floor.middle, facets);
  layout.obstacles = obstacles_of(facets, floor, furniture);
  for (const FoundFurniture& found : furniture) {
    const auto marked = std::ranges::find_if(layout.places, [&](const Place& place) {
      return place.seat_height && distance_to(found.surface, place.stand.position) < 0;
    });
    if (marked != layout.places.end()) {
      layout.obstacles.push_back(
          {marked->name, found.surface.place, found.surface.half_size, 0, found.surface.height});
      continue;
    }
    add_furniture(
        found,
        [&] {
          for (int number = 1;; ++number) {
            std::string name = fmt::format("{}{}", found.seats.empty() ? "table" : "seat", number);
            if (!has_place(layout, name)) return name;
          }
        },
        layout);
  }
  if (floor.way_in && !has_place(layout, "door")) {
    const auto& [far, nearer] = *floor.way_in;
    layout.places.push_back({"door",
                             {nearer, heading_of(nearer - far)},
                             {nearer.x(), surveying.eye_height, nearer.y()},
                             {},
                             {},
                             far});
  }
  // A seat's own obstacles bear its name, as a chair's does.
  for (const Place& place : layout.places) {
    for (Obstacle& obstacle : place.seat_height ? std::span(layout.obstacles) : std::span<Obstacle>()) {
      if (obstacle.name == "set" && obstacle.top < surveying.wall_from &&
          distance_to(obstacle, place.stand.position) < surveying.seat_surround)
        obstacle.name = place.name;
    }
  }
  return layout;
}

}  // namespace

SetSurvey survey_set(std::vector<Facet> facets, std::span<const ModelMarker> markers, FloorWishes wishes) {
  SquaredModel squared(std::move(facets));
  const Rotation square = turn_about(Vector3::UnitY(), -squared.heading);
  std::vector<ModelMarker> kept;
  for (const ModelMarker& marker : markers) {
    if (marker.position.cwiseAbs().maxCoeff() > limits::coordinate || lower_case(marker.name) == "camera")
      continue;
    kept.push_back({marker.name, square * marker.position, square * marker.front});
    if (marker.name != "middle" || wishes.middle) continue;
    wishes.middle = on_floor(marker.position);
    wishes.near_height = marker.position.y();
  }
  if (wishes.middle) wishes.middle = turned(*wishes.middle, -squared.heading);
  SetSurvey survey{find_floor(squared.facets, wishes)};
  // A floor so near to 0 is meant to be there, and a rug should not lower the room.
  if (!wishes.height && std::abs(survey.floor.height) < 0.015F) survey.floor.height = 0;
  for (Facet& facet : squared.facets) {
    for (Vector3& corner : facet.corners) corner.y() -= survey.floor.height;
  }
  for (ModelMarker& marker : kept) marker.position.y() -= survey.floor.height;
  Prop whole;
  whole.heading = squared.heading;
  add_layout(layout_of(squared.facets, survey.floor, kept), whole, survey.layout);
  if (std::ranges::count(kept, "middle", &ModelMarker::name) == 0)
    survey.layout.places.front().stand.heading = 0;
  survey.floor.middle = survey.layout.places.front().stand.position;
  return survey;
}

void fit_grip(std::span<const Facet> facets, Grip& grip) {
  constexpr float least_roundness = 0.5F;
  const Eigen::AlignedBox3f extent = extent_of(facets);
  const Vector2 size = on_floor(extent.sizes());
  if (grip.style != GripStyle::side || size.minCoeff() < least_roundness * size.maxCoeff()) return;
  Vector2 lean = Vector2::Zero();
  float whole = 0;
  for (const Facet& facet : facets) {
    lean += facet.area().norm() * on_floor(facet.centre() - extent.center());
    whole += facet.area().norm();
  }
  // The bulk is a circle as wide as the narrow side, at whichever end most of the surface is.
  const Vector2 play = (size.array() - size.minCoeff()) / 2;
  const Vector2 middle = (4 * lean / std::max(whole, 1e-9F)).cwiseMin(play).cwiseMax(-play);
  grip.middle.x() = middle.x();
  grip.middle.z() = middle.y();
  grip.width = size.minCoeff();
}

Layout survey_prop(std::span<const Facet> facets, const std::string& id) {
  const Eigen::AlignedBox3f extent = extent_of(facets);
  const Eigen::AlignedBox2f area(on_floor(extent.min()), on_floor(extent.max()));
  const FloorGrid grid(area,
                       std::max(surveying.prop_cell, area.sizes().maxCoeff() / surveying.most_prop_cells));
  const std::vector<FoundFurniture> furniture = find_furniture(facets, grid, {0, extent.max().z() + 1});
  if (furniture.empty()) return {};
  Layout layout;
  const FloorGrid walked(area, std::max(grid.cell, 0.1F));
  add_boxes(walked, contents_of(facets, walked, false, furniture), layout.obstacles);
  int count = 0;
  // The arms of a sofa may be tops too, but its first names are for seats.
  for (const bool with_seats : {true, false}) {
    for (const FoundFurniture& found : furniture) {
      if (found.seats.empty() == with_seats) continue;
      add_furniture(
          found, [&] { return ++count == 1 ? id : fmt::format("{}{}", id, count); }, layout);
    }
  }
  for (Obstacle& obstacle : layout.obstacles) obstacle.name = id;
  return layout;
}

}  // namespace troupe
