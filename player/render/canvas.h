#pragma once

#include <functional>

#include "player/render/filling.h"
#include "runtime/base/result.h"
#include "runtime/camera/view.h"

namespace troupe {

/// Unlit scenery in a box of the picture, with two samples each way for a pixel, in rows from the top.
struct SurfaceSamples {
  PixelBox box;
  int stride = 0;                      ///< Samples from one row to the next: a multiple of sixteen.
  std::vector<std::uint32_t> colours;  ///< Bytes of sRGB, already multiplied by the alpha that follows.
  /// The normal, as three bytes from 0 to 254. Then a bit for staying sharp, three of gloss and four of glow.
  std::vector<std::uint32_t> facings;
  std::vector<float> depths;
};

/// What OpenGL draws on. Software drivers pay for every pixel, so solid things are drawn only within a
/// box. Their edges are smoothed by drawing them larger, which costs those drivers less than multisampling.
class Canvas {
 public:
  static Result<Canvas> create(ImageSize size, bool has_scenery);

  /// Lets `paint` cover the whole picture, with no smoothing and no depth, and returns that in `image`.
  void paint_flat(const std::function<void()>& paint, Image& image) const;

  using Paint = std::function<void(const PixelBox&)>;
  using PaintPart = std::function<void(const PixelBox& tile, const PixelBox& part)>;
  using Finish = std::function<void(const PixelBox&, Samples&)>;

  /// Lays over `image` what `paint` draws within `box`. `paint` is called for each tile of the box, and must
  /// project that tile onto the whole viewport.
  void paint_over(const PixelBox& box, const Paint& paint, Image& image);

  /// As above, but OpenGL draws only within `by_driver`, and `finish` then paints on each tile's samples.
  void paint_over(const PixelBox& box, const PixelBox& by_driver, const Paint& paint, const Finish& finish,
                  Image& image);

  /// Has `paint` draw scenery within `box`, and gives `take` its samples, `rows` of pixels at a time. They do
  /// not depend on the box.
  void paint_surfaces(const PixelBox& box, int rows, const PaintPart& paint,
                      const std::function<void(const SurfaceSamples&)>& take);

  /// From now on, the scenery that `paint_surfaces` has drawn hides what `paint_over` draws behind it.
  /// `paint` draws the same, and must be valid at each such call.
  void hide_behind(PaintPart paint) { scenery_ = std::move(paint); }

 private:
  /// A larger picture keeps no depth of its scenery, and draws that again.
  bool is_one_tile() const;
  static void for_each_tile(const PixelBox& box, const Paint& take);
  void begin_tile(const PixelBox& tile) const;
  void size_samples(const PixelBox& tile);

  /// Reads what was drawn of `part`, to its place among the samples of `tile`.
  void read_samples(const PixelBox& part, const PixelBox& tile, bool with_depth);
  void lay_tile(const PixelBox& tile, Image& image);

  ImageSize size_;
  unsigned flat_ = 0;
  unsigned enlarged_ = 0;
  unsigned surfaces_ = 0;
  PaintPart scenery_;
  SurfaceSamples band_;
  Samples samples_;
  std::vector<std::uint8_t> shrunk_;
};

}  // namespace troupe
