#pragma once

#include "runtime/mesh/mesh.h"

/// Pieces cut out of a surface. They keep its shape and its skin, so what is made of them never sinks into
/// it.
namespace troupe {

/// Above 0 on the side of an edge that is kept. It should change evenly near that edge, as a distance does.
using Border = std::function<float(const Vector3&)>;

/// The part of a mesh that lies within a border.
Mesh cut_out(const Mesh& mesh, const Border& border);

/// A piece lifted along its normals, with a darker wall from its edge down to where it was.
Mesh raised(const Mesh& piece, float lift, const Finish& finish);

/// The other side of a piece of cloth, darker, and `thickness` under it.
Mesh lining_of(Mesh piece, float thickness);

}  // namespace troupe
