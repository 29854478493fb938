#pragma once

#include "player/render/painter.h"
#include "runtime/avatar/avatar.h"

namespace troupe {

/// The meshes and textures of an avatar, held by OpenGL. They last as long as its context.
struct AvatarBuffers {
  /// A texture that cannot be decoded is an error.
  static Result<AvatarBuffers> create(const Model& model, std::string_view noun = "avatar");

  std::vector<MeshBuffers> surfaces;
  std::vector<unsigned> pictures;
};

/// What shows through is drawn after all that is solid.
enum class Coat : std::uint8_t { solid, translucent };

/// Draws textured surfaces.
class AvatarPainter {
 public:
  static Result<AvatarPainter> create();

  /// A surface with no posed vertices is left out.
  void draw(const Model& model, const AvatarBuffers& buffers, const PosedSurfaces& posed, Coat coat,
            const Lighting& lighting) const;

 private:
  /// Discarding fragments turns off the early depth test, so solid surfaces have a shader that never does.
  AvatarPainter(Shader solid, Shader cut_out) : solid_(solid), cut_out_(cut_out) {}

  Shader solid_;
  Shader cut_out_;
};

}  // namespace troupe
