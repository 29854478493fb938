#pragma once

#include "player/render/canvas.h"
#include "player/render/shader.h"
#include "runtime/camera/lights.h"

namespace troupe {

/// The empty studio, which is also the backdrop of every set: a tiled floor that fades into the haze on every
/// side.
class Studio {
 public:
  static Result<Studio> create();

  /// It is drawn again only when the view has changed.
  const Image& seen_in(const View& view, const Lights& lights, const Canvas& canvas);

 private:
  explicit Studio(Shader shader);

  Shader shader_;
  unsigned no_vertices_ = 0;
  std::optional<View> view_;
  Image image_;
};

}  // namespace troupe
