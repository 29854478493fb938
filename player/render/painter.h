#pragma once

#include "player/render/shader.h"
#include "player/render/shadows.h"
#include "runtime/figure/figure.h"

namespace troupe {

/// The triangles and finishes of a mesh, held by OpenGL. They last as long as its context.
class MeshBuffers {
 public:
  MeshBuffers() = default;
  explicit MeshBuffers(const Mesh& mesh, std::span<const Vector2> texture_places = {});

  /// Draws with the shader in use.
  void draw(std::span<const PosedVertex> vertices) const;

 private:
  unsigned layout_ = 0;
  unsigned places_ = 0;
  int corners_ = 0;
};

/// How the meshes drawn next are seen and lit.
struct Lighting {
  const View& view;
  PixelBox tile;
  std::span<const Capsule> casters;  ///< The first five shade the meshes.

  void apply(const Shader& shader) const;
};

/// Draws lit meshes and eyes.
class Painter {
 public:
  static Result<Painter> create();

  void light(const Lighting& lighting) const;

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
