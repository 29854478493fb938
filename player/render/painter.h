#pragma once

#include "player/render/filling.h"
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

  /// Takes each vertex through it once.
  void draw_points(std::span<const PosedVertex> vertices) const;

 private:
  void load(std::span<const PosedVertex> vertices) const;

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

  /// Lights and projects the vertices as `draw` does, but paints nothing.
  void shade(const MeshBuffers& mesh, std::span<const PosedVertex> vertices,
             std::vector<LitVertex>& lit) const;

  /// `head` is how the skull is turned.
  void draw_eye(const MeshBuffers& mesh, const PosedEye& eye, const Rotation& head, float head_scale,
                Colour iris, const View& view) const;

 private:
  Painter(Shader surface, Shader eye);

  Shader surface_;
  Shader eye_;
  unsigned feedback_ = 0;
};

}  // namespace troupe
