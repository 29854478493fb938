#pragma once

#include "player/render/painter.h"
#include "player/render/scenery_layer.h"
#include "player/render/vertex_shading.h"

namespace troupe {

/// Draws the frames of one film.
class FramePainter {
 public:
  /// On a software driver, Troupe's own `TriangleFiller` takes the surfaces that it can.
  FramePainter(const Painter& painter, Canvas canvas, Studio studio, bool is_software)
      : painter_(painter),
        canvas_(std::move(canvas)),
        studio_(std::move(studio)),
        is_software_(is_software) {}

  void draw(Frame frame, Image& image);

 private:
  using SurfaceTest = std::function<bool(const Instance&, const PlacedSurface&)>;

  /// Draws all that does not belong to `frame.moving`, with the shadows of what does, and shades that in
  /// turn.
  void draw_background(Frame& frame, Image& image);

  /// Draws the surfaces that may show in `part` of a tile.
  void paint(std::span<const SurfaceDraw> draws, const Frame& frame, const PixelBox& tile,
             const PixelBox& part, const SurfaceTest& is_left_out) const;
  void fill(const Frame& frame, const PixelBox& tile, const SurfaceTest& is_filled, Samples& samples);

  const Painter& painter_;
  Canvas canvas_;
  Studio studio_;
  bool is_software_;
  TriangleFiller filler_;
  std::vector<LitVertex> lit_;
  SceneryLayer scenery_;
  VertexShading shading_;
};

}  // namespace troupe
