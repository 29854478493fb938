#include "runtime/scenery/models.h"

#include <map>

#include "runtime/scenery/facets.h"

namespace troupe {
namespace {

constexpr float wall_depth = 0.35F;  ///< Metres from the outside of a set that count as its wall.
constexpr float floor_top = 0.15F;   ///< What is lower belongs to no wall.
constexpr float least_cover = 0.4F;  ///< Of a side of the set, for there to be a wall.

bool rises(const Facet& facet) {
  return std::ranges::any_of(facet.corners, [](const Vector3& corner) { return corner.y() > floor_top; });
}

bool is_part_of(const Wall& wall, const Facet& facet) {
  // The underside of a wall would flicker on the floor if it were left behind.
  return (rises(facet) || facet.area().normalized().y() < -0.9F) &&
         std::ranges::all_of(facet.corners,
                             [&](const Vector3& corner) { return wall.signedDistance(corner) < 0; });
}

Surface with_only(const Surface& whole, std::span<const Triangle> triangles) {
  std::vector<std::optional<VertexIndex>> moved(whole.mesh.vertices.size());
  std::vector<VertexIndex> kept;
  std::vector<Triangle> renumbered;
  for (Triangle triangle : triangles) {
    for (VertexIndex& corner : triangle) {
      if (!moved[corner]) {
        moved[corner] = static_cast<VertexIndex>(kept.size());
        kept.push_back(corner);
      }
      corner = *moved[corner];
    }
    renumbered.push_back(triangle);
  }
  Surface part = with_vertices(whole, kept);
  part.mesh.triangles = std::move(renumbered);
  return part;
}

}  // namespace

std::vector<Wall> outer_walls(const Model& model) {
  SquaredModel squared(facets_of(model));
  std::erase_if(squared.facets, std::not_fn(rises));
  Eigen::AlignedBox3f box = extent_of(squared.facets);
  box.min().y() = std::max(box.min().y(), 0.0F);
  std::vector<Wall> walls;
  // A set this small, such as one backdrop, has no inside.
  if (box.isEmpty() || box.sizes().minCoeff() < 1.8F) return walls;
  for (const auto& [axis, inward] : {std::pair(0, 1.0F), {0, -1.0F}, {2, 1.0F}, {2, -1.0F}, {1, -1.0F}}) {
    const Vector3 normal = inward * Vector3::Unit(axis);
    const Wall wall(normal, Vector3((inward > 0 ? box.min() : box.max()) + wall_depth * normal));
    float area = 0;
    for (const Facet& facet : squared.facets)
      area += is_part_of(wall, facet) ? std::abs(facet.area().dot(normal)) : 0;
    if (area >= least_cover * box.volume() / box.sizes()[axis])
      walls.emplace_back(Vector3(turn_about(Vector3::UnitY(), squared.heading) * normal), wall.offset());
  }
  return walls;
}

Cutaway cutaway_of(const Model& model) {
  const std::vector<Wall> walls = outer_walls(model);
  Cutaway cutaway;
  cutaway.model.pictures = model.pictures;
  for (const Surface& surface : model.surfaces) {
    std::map<std::size_t, std::vector<Triangle>> by_wall;
    for (const Triangle& triangle : surface.mesh.triangles) {
      const Facet facet = facet_of(surface.mesh, triangle);
      const auto wall =
          std::ranges::find_if(walls, [&](const Wall& each) { return is_part_of(each, facet); });
      by_wall[static_cast<std::size_t>(wall - walls.begin())].push_back(triangle);
    }
    for (const auto& [wall, triangles] : by_wall) {
      cutaway.model.surfaces.push_back(with_only(surface, triangles));
      cutaway.walls.push_back(wall < walls.size() ? std::optional(walls[wall]) : std::nullopt);
    }
  }
  return cutaway;
}

std::vector<Surface> surfaces_of(const Prop& prop) {
  const Model& model = *prop.model->model;
  const Eigen::AlignedBox3f extent = extent_of(model);
  const Vector3 base(extent.center().x(), extent.min().y(), extent.center().z());
  const Vector3 scale = prop.size.cwiseMax(1e-6F).cwiseQuotient(extent.sizes().cwiseMax(1e-6F));
  std::vector<Surface> surfaces = model.surfaces;
  for (Surface& surface : surfaces) {
    for (Vertex& vertex : surface.mesh.vertices) {
      vertex.position = (vertex.position - base).cwiseProduct(scale);
      vertex.normal = vertex.normal.cwiseQuotient(scale).normalized();
    }
  }
  return surfaces;
}

}  // namespace troupe
