#pragma once

#include "player/render/painter.h"
#include "player/render/studio.h"

namespace troupe {

/// Draws the frames of one film. It must not be moved once it has drawn, since its canvas points back to it.
class FramePainter {
 public:
  /// On a software driver, Troupe's own `TriangleFiller` takes the surfaces that it can.
  FramePainter(const Painter& painter, Canvas canvas, Studio studio, bool is_software)
      : painter_(painter),
        canvas_(std::move(canvas)),
        studio_(std::move(studio)),
        is_software_(is_software) {}

  void draw(const Frame& frame, Image& image);

 private:
  using SurfaceTest = std::function<bool(const Instance&, const PlacedSurface&)>;

  /// Draws the studio and `frame.still`, or reuses the last such image. The canvas keeps their depth, so that
  /// they hide what moves behind them.
  const Image& background_of(const Frame& frame);
  void paint(std::span<const Instance> instances, const View& view, const PixelBox& tile,
             const SurfaceTest& is_left_out) const;
  void fill(const Frame& frame, const PixelBox& tile, const SurfaceTest& is_filled, Samples& samples);

  const Painter& painter_;
  Canvas canvas_;
  Studio studio_;
  bool is_software_;
  TriangleFiller filler_;
  std::vector<LitVertex> lit_;
  std::optional<Frame> last_still_;  ///< Of which `background_` was drawn.
  Image background_;
};

}  // namespace troupe
