#pragma once

#include "player/render/frame.h"

namespace troupe {

/// The triangles and finishes of a mesh, held by OpenGL. They last as long as its context.
class MeshBuffers {
 public:
  explicit MeshBuffers(const Surface& surface);

  /// Puts the vertices in their places, for the calls that follow.
  void load(const PlacedSurface& surface) const;

  /// Until the next `load`, the triangles of a translucent surface are drawn from far to near.
  void sort(const PlacedSurface& surface, const Vector3& eye) const;

  /// Draws with the shader in use.
  void draw() const;

  /// Runs the shader in use once for each vertex.
  void draw_points(const PlacedSurface& surface) const;

 private:
  unsigned layout_ = 0;
  unsigned in_file_order_ = 0;
  unsigned in_depth_order_ = 0;
  unsigned places_ = 0;
  unsigned shades_ = 0;
  int corners_ = 0;
  std::vector<Triangle> triangles_;  ///< Kept only where they are to be sorted.
};

}  // namespace troupe
