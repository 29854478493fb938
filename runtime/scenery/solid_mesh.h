#pragma once

#include "runtime/mesh/mesh.h"
#include "runtime/program/structure.h"

namespace troupe {

/// Adds a solid with its normals. Its flat faces stray about `tolerance` metres from a curved surface.
void add_solid(const Solid& solid, float tolerance, Mesh& mesh);

/// Solids that lie near each other, glow alike and belong to the same wall, if to any.
struct StructurePart {
  Mesh mesh;
  float glow = 0;
  std::optional<Wall> wall;
  bool swings = false;
};

/// A small structure is built finely, since it may fill the picture, and the far parts of a set coarsely.
std::vector<StructurePart> parts_of(const Structure& structure);

/// The radius by which a block's edges are rounded.
float bevel_of(const Solid& solid);

/// From a point to the solid's surface, roughly; below zero inside it.
float distance_to(const Solid& solid, const Vector3& point);

Eigen::AlignedBox3f extent_of(const Solid& solid);

}  // namespace troupe
