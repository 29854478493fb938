#include "runtime/figure/cage.h"

#include <unordered_map>

#include "runtime/base/curves.h"

namespace troupe {
namespace {

struct CageEdge {
  std::array<VertexIndex, 2> ends;
  std::array<std::size_t, 2> quads;
  bool is_border = true;
};

struct CageEdges {
  std::vector<CageEdge> edges;
  std::vector<std::array<VertexIndex, 4>> of_quad;  ///< Edge i leaves corner i.
};

CageEdges edges_of(const Cage& cage) {
  CageEdges found;
  found.of_quad.resize(cage.quads.size());
  std::unordered_map<std::uint64_t, VertexIndex> known;
  for (std::size_t quad = 0; quad < cage.quads.size(); ++quad) {
    for (std::size_t corner = 0; corner < 4; ++corner) {
      const auto [low, high] = std::minmax(cage.quads[quad][corner], cage.quads[quad][(corner + 1) % 4]);
      const auto [place, is_new] =
          known.try_emplace((std::uint64_t{low} << 32U) | high, static_cast<VertexIndex>(found.edges.size()));
      if (is_new) found.edges.push_back({{low, high}, {quad, quad}});
      found.edges[place->second].quads[1] = quad;
      found.edges[place->second].is_border = is_new;
      found.of_quad[quad][corner] = place->second;
    }
  }
  return found;
}

/// Moves the cage's own vertices, which keep their indices. The quads' centres start at `first_centre`.
void smooth_corners(const Cage& cage, const CageEdges& edges, std::size_t first_centre, Cage& finer) {
  std::vector<float> valence(cage.vertices.size(), 0);
  std::vector<bool> on_border(cage.vertices.size(), false);
  for (const CageEdge& edge : edges.edges) {
    for (const VertexIndex end : edge.ends) {
      valence[end] += 1;
      if (edge.is_border) on_border[end] = true;
    }
  }
  for (std::size_t i = 0; i < cage.vertices.size(); ++i) {
    add_scaled(finer.vertices[i], cage.vertices[i], on_border[i] ? 0.75F : 1 - 2 / valence[i]);
  }
  for (const CageEdge& edge : edges.edges) {
    for (std::size_t end = 0; end < 2; ++end) {
      const VertexIndex here = edge.ends[end];
      const Vertex& neighbour = cage.vertices[edge.ends[1 - end]];
      if (on_border[here]) {
        if (edge.is_border) add_scaled(finer.vertices[here], neighbour, 0.125F);
        continue;
      }
      const float share = 1 / (valence[here] * valence[here]);
      add_scaled(finer.vertices[here], neighbour, share);
      for (const std::size_t quad : edge.quads) {
        add_scaled(finer.vertices[here], finer.vertices[first_centre + quad], share / 2);
      }
    }
  }
}

Cage subdivided(const Cage& cage) {
  const CageEdges edges = edges_of(cage);
  const auto first_centre = static_cast<VertexIndex>(cage.vertices.size());
  const auto first_edge = static_cast<VertexIndex>(first_centre + cage.quads.size());
  Cage finer;
  finer.vertices.resize(first_edge + edges.edges.size());
  for (VertexIndex quad = 0; quad < cage.quads.size(); ++quad) {
    for (std::size_t corner = 0; corner < 4; ++corner) {
      add_scaled(finer.vertices[first_centre + quad], cage.vertices[cage.quads[quad][corner]], 0.25F);
      finer.quads.push_back({cage.quads[quad][corner], first_edge + edges.of_quad[quad][corner],
                             first_centre + quad, first_edge + edges.of_quad[quad][(corner + 3) % 4]});
    }
  }
  for (std::size_t i = 0; i < edges.edges.size(); ++i) {
    const CageEdge& edge = edges.edges[i];
    Vertex& middle = finer.vertices[first_edge + i];
    for (const VertexIndex end : edge.ends)
      add_scaled(middle, cage.vertices[end], edge.is_border ? 0.5F : 0.25F);
    if (edge.is_border) continue;
    for (const std::size_t quad : edge.quads) add_scaled(middle, finer.vertices[first_centre + quad], 0.25F);
  }
  smooth_corners(cage, edges, first_centre, finer);
  for (Vertex& vertex : finer.vertices) vertex.skin = normalised(vertex.skin);
  return finer;
}

}  // namespace

VertexIndex add_vertex(Cage& cage, const Vertex& vertex) {
  cage.vertices.push_back(vertex);
  return static_cast<VertexIndex>(cage.vertices.size() - 1);
}

Loop add_ring(Cage& cage, const Vertex& centre, const Vector3& ahead, const Vector3& across, int count,
              float first_angle) {
  const float step = 2 * pi / static_cast<float>(count);
  const float swell = 3 / (2 + std::cos(step));
  Loop ring;
  for (int i = 0; i < count; ++i) {
    const float angle = first_angle + step * static_cast<float>(i);
    Vertex vertex = centre;
    vertex.position += swell * (std::cos(angle) * ahead + std::sin(angle) * across);
    ring.push_back(add_vertex(cage, vertex));
  }
  return ring;
}

void join_rows(Cage& cage, std::span<const VertexIndex> lower, std::span<const VertexIndex> upper) {
  for (std::size_t i = 0; i + 1 < lower.size(); ++i) {
    cage.quads.push_back({lower[i], lower[i + 1], upper[i + 1], upper[i]});
  }
}

void join_rings(Cage& cage, const Loop& lower, const Loop& upper) {
  join_rows(cage, lower, upper);
  cage.quads.push_back({lower.back(), lower.front(), upper.front(), upper.back()});
}

void close_below(Cage& cage, const Loop& ring) { close_above(cage, Loop(ring.rbegin(), ring.rend())); }

void close_above(Cage& cage, const Loop& ring) {
  const std::size_t last = ring.size() - 1;
  for (std::size_t i = 0; 2 * i + 2 < ring.size(); ++i) {
    cage.quads.push_back({ring[i], ring[i + 1], ring[last - i - 1], ring[last - i]});
  }
}

Cage with_mirror_image(Cage half) {
  const std::size_t count = half.vertices.size();
  Loop image(count);
  for (VertexIndex i = 0; i < count; ++i) {
    const Vertex reflected = mirrored(half.vertices[i]);
    if (std::abs(reflected.position.x()) > 1e-5F) {
      image[i] = add_vertex(half, reflected);
    } else {
      image[i] = i;
      half.vertices[i].skin = blend(half.vertices[i].skin, reflected.skin, 0.5F);
    }
  }
  for (const auto [a, b, c, d] : std::vector(half.quads)) {
    half.quads.push_back({image[d], image[c], image[b], image[a]});
  }
  return half;
}

Mesh smoothed(const Cage& cage, int level) {
  Cage fine = subdivided(cage);
  for (int done = 1; done < level; ++done) fine = subdivided(fine);
  if (level == 0) {
    // The cage's own corners, where the first subdivision puts them.
    fine.vertices.resize(cage.vertices.size());
    fine.quads = cage.quads;
  }
  Mesh mesh{std::move(fine.vertices), {}};
  for (const auto& quad : fine.quads) add_quad(mesh, quad);
  set_normals(mesh);
  return mesh;
}

}  // namespace troupe
