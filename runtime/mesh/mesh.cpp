#include "runtime/mesh/mesh.h"

#include <limits>

#include "runtime/base/curves.h"
#include "runtime/base/map_to_vector.h"

namespace troupe {
namespace {

void add_grid(Mesh& mesh, int columns, int rows, bool wraps, const Sheet& sheet) {
  const auto first = static_cast<int>(mesh.vertices.size());
  const int stride = wraps ? columns : columns + 1;
  const auto at = [&](int column, int row) {
    return static_cast<VertexIndex>(first + row * stride + column % stride);
  };
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column < stride; ++column) {
      mesh.vertices.push_back(sheet(static_cast<float>(column) / static_cast<float>(columns),
                                    static_cast<float>(row) / static_cast<float>(rows)));
    }
  }
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      add_quad(mesh, {at(column, row), at(column + 1, row), at(column + 1, row + 1), at(column, row + 1)});
    }
  }
}

}  // namespace

Finish blend(const Finish& from, const Finish& to, float along) {
  return {from.colour + along * (to.colour - from.colour), std::lerp(from.gloss, to.gloss, along),
          std::lerp(from.flesh, to.flesh, along)};
}

Finish shaded(Finish finish, float brightness) {
  finish.colour *= brightness;
  return finish;
}

void add_scaled(Vertex& sum, const Vertex& vertex, float weight) {
  sum.position += weight * vertex.position;
  sum.finish.colour += weight * vertex.finish.colour;
  sum.finish.gloss += weight * vertex.finish.gloss;
  sum.finish.flesh += weight * vertex.finish.flesh;
  add_scaled(sum.skin, vertex.skin, weight);
}

VertexIndex add_vertex(Mesh& mesh, const Vertex& vertex) {
  mesh.vertices.push_back(vertex);
  return static_cast<VertexIndex>(mesh.vertices.size() - 1);
}

void add_quad(Mesh& mesh, const std::array<VertexIndex, 4>& corners) {
  const auto [a, b, c, d] = corners;
  const auto span = [&](VertexIndex from, VertexIndex to) {
    return (mesh.vertices[from].position - mesh.vertices[to].position).squaredNorm();
  };
  // The shorter diagonal gives rounder triangles, and the same ones on both sides of the body.
  if (span(a, c) <= span(b, d)) {
    mesh.triangles.insert(mesh.triangles.end(), {{a, b, c}, {a, c, d}});
  } else {
    mesh.triangles.insert(mesh.triangles.end(), {{a, b, d}, {b, c, d}});
  }
}

void append(Mesh& mesh, const Mesh& other) {
  const auto first = static_cast<VertexIndex>(mesh.vertices.size());
  mesh.vertices.insert(mesh.vertices.end(), other.vertices.begin(), other.vertices.end());
  for (const auto [a, b, c] : other.triangles) mesh.triangles.push_back({first + a, first + b, first + c});
}

Vertex mirrored(Vertex vertex) {
  vertex.position.x() *= -1;
  vertex.normal.x() *= -1;
  vertex.skin = mirrored(vertex.skin);
  return vertex;
}

Mesh mirrored(Mesh mesh) {
  for (Vertex& vertex : mesh.vertices) vertex = mirrored(vertex);
  for (Triangle& triangle : mesh.triangles) std::swap(triangle[1], triangle[2]);
  return mesh;
}

void add_sheet(Mesh& mesh, int columns, int rows, const Sheet& sheet) {
  add_grid(mesh, columns, rows, false, sheet);
}

void add_tube(Mesh& mesh, int columns, int rows, const Sheet& sheet) {
  add_grid(mesh, columns, rows, true, sheet);
}

void add_ellipsoid(Mesh& mesh, const Vertex& centre, const Vector3& radii, int columns) {
  add_tube(mesh, columns, std::max(3, columns / 2), [&](float u, float v) {
    const float girth = std::max(std::sin(pi * v), 1e-3F);
    Vertex vertex = centre;
    vertex.position += radii.cwiseProduct(
        Vector3(girth * std::sin(2 * pi * u), -std::cos(pi * v), girth * std::cos(2 * pi * u)));
    return vertex;
  });
}

void find_normals(std::span<const Vector3> positions, std::span<const Triangle> triangles,
                  std::vector<Vector3>& normals) {
  normals.assign(positions.size(), Vector3::Zero());
  for (const auto [a, b, c] : triangles) {
    // Max's weights: exact on a sphere however uneven the triangles are.
    constexpr float least = 1e-9F;
    const Vector3 ab = positions[b] - positions[a];
    const Vector3 ac = positions[c] - positions[a];
    const float ab_squared = ab.squaredNorm() + least;
    const float ac_squared = ac.squaredNorm() + least;
    const float bc_squared = (ac - ab).squaredNorm() + least;
    const Vector3 face = ab.cross(ac) * (1 / (ab_squared * ac_squared * bc_squared));
    normals[a] += face * bc_squared;
    normals[b] += face * ac_squared;
    normals[c] += face * ab_squared;
  }
  for (Vector3& normal : normals) {
    const float length = normal.norm();
    normal = length > 0 ? Vector3(normal / length) : Vector3::UnitZ();
  }
}

void set_normals(Mesh& mesh) {
  std::vector<Vector3> normals;
  find_normals(map_to_vector(mesh.vertices, &Vertex::position), mesh.triangles, normals);
  for (std::size_t i = 0; i < normals.size(); ++i) mesh.vertices[i].normal = normals[i];
}

std::optional<Vertex> cast_ray(const Mesh& mesh, const Vector3& origin, const Vector3& direction) {
  std::optional<Vertex> hit;
  float nearest = std::numeric_limits<float>::max();
  for (const Triangle& triangle : mesh.triangles) {
    const Vector3 a = mesh.vertices[triangle[0]].position - origin;
    const Vector3 b = mesh.vertices[triangle[1]].position - origin;
    const Vector3 c = mesh.vertices[triangle[2]].position - origin;
    Vector3 shares(direction.dot(c.cross(b)), direction.dot(a.cross(c)), direction.dot(b.cross(a)));
    if (shares.sum() <= 0 || shares.minCoeff() < -1e-3F * shares.sum()) continue;
    shares = shares.cwiseMax(0.0F) / shares.cwiseMax(0.0F).sum();
    const float distance = direction.dot(shares[0] * a + shares[1] * b + shares[2] * c);
    if (distance < 0 || distance >= nearest) continue;
    nearest = distance;
    hit.emplace();
    for (int corner = 0; corner < 3; ++corner) {
      const Vertex& vertex = mesh.vertices[triangle[static_cast<std::size_t>(corner)]];
      add_scaled(*hit, vertex, shares[corner]);
      hit->normal += shares[corner] * vertex.normal;
    }
    hit->skin = normalised(hit->skin);
    hit->normal.normalize();
  }
  return hit;
}

}  // namespace troupe
