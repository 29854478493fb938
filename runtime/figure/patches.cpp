#include "runtime/figure/patches.h"

#include <map>
#include <set>

#include "runtime/base/map_to_vector.h"

namespace troupe {
namespace {

using MeshEdge = std::pair<VertexIndex, VertexIndex>;

Vertex vertex_between(const Vertex& from, const Vertex& to, float along) {
  const bool is_skinned = from.skin.influences[0].weight > 0;
  return {from.position + along * (to.position - from.position), blend(from.finish, to.finish, along),
          is_skinned ? blend(from.skin, to.skin, along) : Skin(),
          (from.normal + along * (to.normal - from.normal)).normalized()};
}

/// The edges that only one triangle has, with that triangle on their left.
std::set<MeshEdge> open_edges(const Mesh& mesh) {
  std::set<MeshEdge> edges;
  for (const Triangle& triangle : mesh.triangles) {
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const VertexIndex from = triangle[corner];
      const VertexIndex to = triangle[(corner + 1) % 3];
      if (edges.erase({to, from}) == 0) edges.emplace(from, to);
    }
  }
  return edges;
}

}  // namespace

Mesh cut_out(const Mesh& mesh, const Border& border) {
  const std::vector<float> depths =
      map_to_vector(mesh.vertices, [&](const Vertex& vertex) { return border(vertex.position); });
  Mesh piece;
  std::vector<std::optional<VertexIndex>> copies(mesh.vertices.size());
  std::map<MeshEdge, VertexIndex> crossings;
  const auto copy_of = [&](VertexIndex index) {
    if (!copies[index]) copies[index] = add_vertex(piece, mesh.vertices[index]);
    return *copies[index];
  };
  const auto crossing = [&](VertexIndex inside, VertexIndex outside) {
    const auto [place, is_new] = crossings.try_emplace({inside, outside});
    const float along = depths[inside] / (depths[inside] - depths[outside]);
    if (is_new)
      place->second = add_vertex(piece, vertex_between(mesh.vertices[inside], mesh.vertices[outside], along));
    return place->second;
  };
  for (const Triangle& triangle : mesh.triangles) {
    std::array<VertexIndex, 4> kept{};
    std::size_t count = 0;
    for (std::size_t corner = 0; corner < 3; ++corner) {
      const VertexIndex from = triangle[corner];
      const VertexIndex to = triangle[(corner + 1) % 3];
      const bool is_inside = depths[from] > 0;
      if (is_inside) kept[count++] = copy_of(from);
      if (is_inside != (depths[to] > 0)) kept[count++] = is_inside ? crossing(from, to) : crossing(to, from);
    }
    if (count == 3) piece.triangles.push_back({kept[0], kept[1], kept[2]});
    if (count == 4) add_quad(piece, kept);
  }
  return piece;
}

Mesh raised(const Mesh& piece, float lift, const Finish& finish) {
  Mesh result = piece;
  for (Vertex& vertex : result.vertices) {
    vertex.position += lift * vertex.normal;
    vertex.finish = finish;
  }
  // The wall slopes outward, so that it outlines the piece even from straight ahead.
  const float spread = std::min(0.4F * lift, 0.002F);
  for (const auto& [from, to] : open_edges(piece)) {
    const Vector3 along = piece.vertices[to].position - piece.vertices[from].position;
    const auto corner = [&](VertexIndex index, bool is_foot) {
      Vertex vertex = is_foot ? piece.vertices[index] : result.vertices[index];
      if (is_foot) vertex.position += spread * along.cross(vertex.normal).normalized();
      vertex.finish = shaded(finish, 0.55F);
      return add_vertex(result, vertex);
    };
    add_quad(result, {corner(from, true), corner(to, true), corner(to, false), corner(from, false)});
  }
  return result;
}

Mesh lining_of(Mesh piece, float thickness) {
  for (Vertex& vertex : piece.vertices) {
    vertex.position -= thickness * vertex.normal;
    vertex.normal *= -1;
    vertex.finish = shaded(vertex.finish, 0.7F);
  }
  for (Triangle& triangle : piece.triangles) std::swap(triangle[1], triangle[2]);
  return piece;
}

}  // namespace troupe
