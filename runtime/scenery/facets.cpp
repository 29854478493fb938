#include "runtime/scenery/facets.h"

#include <complex>

#include "runtime/program/placement.h"

namespace troupe {
namespace {

/// Walls at right angles agree once their headings are multiplied by four.
float heading_of_walls(std::span<const Facet> facets) {
  constexpr double least_agreement = 0.15;
  constexpr float square_enough = radians(0.05F);
  float heading = 0;
  // Later rounds leave out the furniture that stands askew.
  for (const float within : {pi, radians(8), radians(1)}) {
    std::complex<double> sum;
    double whole = 0;
    for (const Facet& facet : facets) {
      const Vector2 side = on_floor(facet.area());
      const float fourfold = 4 * heading_of(side);
      if (std::abs(wrap_angle(fourfold - 4 * heading)) > 4 * within) continue;
      sum += std::polar<double>(side.norm(), fourfold);
      whole += side.norm();
    }
    if (std::abs(sum) <= least_agreement * whole) break;
    heading = static_cast<float>(std::arg(sum) / 4);
  }
  return std::abs(heading) < square_enough ? 0 : heading;
}

}  // namespace

Facet facet_of(const Mesh& mesh, const Triangle& triangle) {
  return {{mesh.vertices[triangle[0]].position, mesh.vertices[triangle[1]].position,
           mesh.vertices[triangle[2]].position}};
}

std::vector<Facet> facets_of(const Model& model) {
  std::vector<Facet> facets;
  for (const Surface& surface : model.surfaces) {
    for (const Triangle& triangle : surface.mesh.triangles)
      facets.push_back(facet_of(surface.mesh, triangle));
  }
  return facets;
}

Eigen::AlignedBox3f extent_of(const Model& model) {
  Eigen::AlignedBox3f box;
  for (const Surface& surface : model.surfaces) {
    for (const Vertex& vertex : surface.mesh.vertices) box.extend(vertex.position);
  }
  return box;
}

Eigen::AlignedBox3f extent_of(std::span<const Facet> facets) {
  Eigen::AlignedBox3f box;
  for (const Facet& facet : facets) {
    for (const Vector3& corner : facet.corners) box.extend(corner);
  }
  return box;
}

SquaredModel::SquaredModel(std::vector<Facet> whole)
    : facets(std::move(whole)), heading(heading_of_walls(facets)) {
  const Eigen::Matrix3f turn = turn_about(Vector3::UnitY(), -heading).toRotationMatrix();
  for (Facet& facet : facets) {
    for (Vector3& corner : facet.corners) corner = turn * corner;
  }
}

}  // namespace troupe
