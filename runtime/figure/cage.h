#pragma once

#include "runtime/mesh/mesh.h"

namespace troupe {

/// A coarse surface of quadrilaterals that subdivision makes smooth.
struct Cage {
  std::vector<Vertex> vertices;
  std::vector<std::array<VertexIndex, 4>> quads;
};

/// A row of a cage's vertices, running to the right when seen from outside.
using Loop = std::vector<VertexIndex>;

VertexIndex add_vertex(Cage& cage, const Vertex& vertex);

/// An oval from `ahead` round through `across`, placed so that the smoothed surface has those radii.
/// `centre` gives the finish and the skin too; `first_angle` is in radians.
Loop add_ring(Cage& cage, const Vertex& centre, const Vector3& ahead, const Vector3& across, int count,
              float first_angle = 0);

/// Fills between two open rows of one length.
void join_rows(Cage& cage, std::span<const VertexIndex> lower, std::span<const VertexIndex> upper);

/// Fills between two closed rings of one length.
void join_rings(Cage& cage, const Loop& lower, const Loop& upper);

/// Closes the lower end of a tube with an even number of sides.
void close_below(Cage& cage, const Loop& ring);
void close_above(Cage& cage, const Loop& ring);

/// A left half and its mirror image, joined where they touch X = 0.
Cage with_mirror_image(Cage half);

/// The Catmull-Clark surface, with normals. Each level has four times the triangles of the one before.
Mesh smoothed(const Cage& cage, int level);

}  // namespace troupe
