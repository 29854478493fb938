#pragma once

#include <map>

#include "player/render/avatar_painter.h"
#include "runtime/scenery/screens.h"
#include "runtime/scenery/structure.h"

namespace troupe {

/// Holds the shaders and textures that sets and props share, and draws their parts.
class SetPainter {
 public:
  /// Pictures are kept no larger than they can be seen in a film of `size`.
  static Result<std::unique_ptr<SetPainter>> create(ImageSize size);

  SetPainter(Shader painted, Shader shade, Shader screen, ImageSize size);

  /// A file that cannot be decoded is an error.
  Result<const AvatarBuffers*> load(const Model& model, const AssetFile& file);
  Result<> load(const PictureAsset& asset);

  /// A mesh whose colours already hold their light.
  void draw_painted(const MeshBuffers& mesh, std::span<const PosedVertex> vertices,
                    const Lighting& lighting) const;

  /// Darkens what is under a mesh, as far as its openness is below 1.
  void draw_shade(const MeshBuffers& mesh, std::span<const PosedVertex> vertices,
                  const Lighting& lighting) const;

  void draw_picture(const Picture& picture, const PictureCorners& corners, const Lighting& lighting) const;

  /// Once a model is loaded.
  const AvatarPainter& model_painter() const { return *model_painter_; }

 private:
  Shader painted_, shade_, screen_;
  ImageSize size_;
  unsigned no_vertices_ = 0;
  std::optional<AvatarPainter> model_painter_;
  std::map<const Model*, AvatarBuffers> models_;
  std::map<const Picture*, unsigned> slides_;
};

}  // namespace troupe
