#pragma once

#include "player/render/shader.h"
#include "player/render/shadows.h"
#include "runtime/figure/figure.h"

namespace troupe {

/// The triangles and finishes of a mesh, held by OpenGL. They last as long as its context.
class MeshBuffers {
 public:
  MeshBuffers() = default;
  explicit MeshBuffers(const Mesh& mesh);

  /// Draws with the shader in use.
  void draw(std::span<const PosedVertex> vertices) const;

 private:
  unsigned layout_ = 0;
  unsigned places_ = 0;
  int corners_ = 0;
};

/// Draws lit meshes and eyes.
class Painter {
 public:
  static Result<Painter> create();

  void look_through(const View& view, const PixelBox& tile) const;

  /// What shades the meshes drawn next: the first five of `capsules`, or nothing where there are none.
  void set_casters(std::span<const Capsule> capsules, const View& view) const;

  void draw(const MeshBuffers& mesh, std::span<const PosedVertex> vertices) const;

  /// `head` is how the skull is turned.
  void draw_eye(const MeshBuffers& mesh, const PosedEye& eye, const Rotation& head, float head_scale,
                Colour iris, const View& view) const;

 private:
  Painter(Shader surface, Shader eye) : surface_(surface), eye_(eye) {}

  Shader surface_;
  Shader eye_;
};

}  // namespace troupe
