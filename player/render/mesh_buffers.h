#pragma once

#include "runtime/mesh/bones.h"

namespace troupe {

/// The triangles and finishes of a mesh, held by OpenGL. They last as long as its context.
class MeshBuffers {
 public:
  MeshBuffers(const Mesh& mesh, std::span<const Vector2> uvs);

  /// Draws with the shader in use.
  void draw(std::span<const PosedVertex> vertices) const;

  /// Runs the shader in use once for each vertex.
  void draw_points(std::span<const PosedVertex> vertices) const;

 private:
  void load(std::span<const PosedVertex> vertices) const;

  unsigned layout_ = 0;
  unsigned places_ = 0;
  int corners_ = 0;
};

}  // namespace troupe
