#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "runtime/body/rotation.h"
#include "runtime/mesh/skin.h"

namespace troupe {

/// How a surface takes light.
struct Finish {
  Vector3 colour = Vector3::Zero();  ///< Linear.
  float gloss = 0;                   ///< 0 for cloth, 1 for polish.
  float flesh = 0;                   ///< 1 where light passes under the surface and warms the shade.
};

Finish blend(const Finish& from, const Finish& to, float along);

/// With its colour multiplied by `brightness`.
Finish shaded(Finish finish, float brightness);

struct Vertex {
  Vector3 position = Vector3::Zero();
  Finish finish;
  Skin skin;
  Vector3 normal = Vector3::Zero();
  float openness = 1;  ///< The share of the surrounding light that reaches it.
};

/// Adds the position, finish and skin of `vertex` to a weighted sum.
void add_scaled(Vertex& sum, const Vertex& vertex, float weight);

using VertexIndex = std::uint32_t;

/// Anticlockwise, seen from outside.
using Triangle = std::array<VertexIndex, 3>;

struct Mesh {
  std::vector<Vertex> vertices;
  std::vector<Triangle> triangles;
};

VertexIndex add_vertex(Mesh& mesh, const Vertex& vertex);
void add_quad(Mesh& mesh, const std::array<VertexIndex, 4>& corners);
void append(Mesh& mesh, const Mesh& other);

/// The mirror image of something on the left.
Vertex mirrored(Vertex vertex);
Mesh mirrored(Mesh mesh);

/// A surface given by two shares from 0 to 1. Seen from outside, `u` runs to the right and `v` upward.
using Sheet = std::function<Vertex(float u, float v)>;

void add_sheet(Mesh& mesh, int columns, int rows, const Sheet& sheet);

/// A sheet whose right edge is its left edge.
void add_tube(Mesh& mesh, int columns, int rows, const Sheet& sheet);

/// `centre` gives the finish and the skin too. The poles lie along Y.
void add_ellipsoid(Mesh& mesh, const Vertex& centre, const Vector3& radii, int columns);

/// Replaces `normals` with a unit vector for each position.
void find_normals(std::span<const Vector3> positions, std::span<const Triangle> triangles,
                  std::vector<Vector3>& normals);
void set_normals(Mesh& mesh);

/// The first point of the surface that a ray meets from outside, with its normal.
std::optional<Vertex> cast_ray(const Mesh& mesh, const Vector3& origin, const Vector3& direction);

}  // namespace troupe
