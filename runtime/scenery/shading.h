#pragma once

#include "runtime/mesh/mesh.h"
#include "runtime/program/structure.h"

namespace troupe {

/// Solids that lie near each other and belong to the same wall, if to any.
struct ShadedPart {
  Mesh mesh;                   ///< With the openness of each vertex.
  std::vector<Vector3> light;  ///< What falls on each vertex. It is the same from every side, so cuts match.
  std::optional<Wall> wall;
  bool swings = false;
};

/// The meshes of a structure, with the shade that its solids, its walls and the floor give each other.
std::vector<ShadedPart> shade(const Structure& structure);

/// The floor under and round a structure. Its openness is 1 at the rim.
Mesh floor_shade(const Structure& structure);

}  // namespace troupe
