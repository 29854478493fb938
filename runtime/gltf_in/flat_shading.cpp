#include "runtime/gltf_in/flat_shading.h"

#include "runtime/base/map_to_vector.h"

namespace troupe::gltf {
namespace {

using TriangleCorners = std::array<Vector3, 3>;

Vector3 normal_of(const TriangleCorners& corners) {
  const Vector3 across = (corners[1] - corners[0]).cross(corners[2] - corners[0]).stableNormalized();
  return across.isZero() || !across.allFinite() ? Vector3::UnitZ() : across;
}

TriangleCorners corners_in(const Mesh& mesh, const Triangle& triangle) {
  return {mesh.vertices[triangle[0]].position, mesh.vertices[triangle[1]].position,
          mesh.vertices[triangle[2]].position};
}

/// `mesh` still shares its vertices.
Morph flat_morph(const Morph& morph, const Mesh& mesh) {
  std::vector<Vector3> moves(mesh.vertices.size(), Vector3::Zero());
  for (const VertexShift& shift : morph.shifts) moves[shift.vertex] = shift.position;
  Morph flat{morph.shape};
  for (VertexIndex i = 0; i < mesh.triangles.size(); ++i) {
    const Triangle& triangle = mesh.triangles[i];
    if (std::ranges::all_of(triangle, [&](VertexIndex corner) { return moves[corner].isZero(0); })) continue;
    TriangleCorners corners = corners_in(mesh, triangle);
    const Vector3 at_rest = normal_of(corners);
    for (std::size_t k = 0; k < 3; ++k) corners[k] += moves[triangle[k]];
    const Vector3 turn = normal_of(corners) - at_rest;
    for (VertexIndex k = 0; k < 3; ++k) flat.shifts.push_back({3 * i + k, moves[triangle[k]], turn});
  }
  return flat;
}

}  // namespace

void shade_flat(RiggedSurface& rigged) {
  const Mesh& mesh = rigged.surface.mesh;
  std::vector<VertexIndex> corners;
  for (const Triangle& triangle : mesh.triangles)
    corners.insert(corners.end(), triangle.begin(), triangle.end());
  Surface flat = with_vertices(rigged.surface, corners);
  for (VertexIndex first = 0; first < corners.size(); first += 3) {
    const Triangle& triangle = flat.mesh.triangles.emplace_back(Triangle{first, first + 1, first + 2});
    const Vector3 normal = normal_of(corners_in(flat.mesh, triangle));
    for (const VertexIndex corner : triangle) flat.mesh.vertices[corner].normal = normal;
  }
  for (const Morph& morph : rigged.surface.morphs) flat.morphs.push_back(flat_morph(morph, mesh));
  rigged.skins = map_to_vector(corners, [&](VertexIndex corner) { return rigged.skins[corner]; });
  rigged.surface = std::move(flat);
}

}  // namespace troupe::gltf
