#pragma once

#include "player/render/frame.h"

namespace troupe {

/// The triangles and finishes of a mesh, held by OpenGL. They last as long as its context.
class MeshBuffers {
 public:
  MeshBuffers(const Mesh& mesh, std::span<const Vector2> uvs);

  /// Draws with the shader in use.
  void draw(const PlacedSurface& surface) const;

  /// Runs the shader in use once for each vertex.
  void draw_points(const PlacedSurface& surface) const;

 private:
  void load(const PlacedSurface& surface) const;

  unsigned layout_ = 0;
  unsigned places_ = 0;
  unsigned shades_ = 0;
  int corners_ = 0;
};

}  // namespace troupe
