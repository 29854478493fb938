#pragma once

#include <functional>

#include "player/render/filling.h"
#include "player/render/view.h"
#include "runtime/base/result.h"

namespace troupe {

/// What OpenGL draws on. Software drivers pay for every pixel, so solid things are drawn only within a
/// box. Their edges are smoothed by drawing them larger, which costs those drivers less than multisampling.
class Canvas {
 public:
  static Result<Canvas> create(ImageSize size);

  /// Lets `paint` cover the whole picture, with no smoothing and no depth, and returns that in `image`.
  void paint_flat(const std::function<void()>& paint, Image& image) const;

  using Paint = std::function<void(const PixelBox&)>;
  using Finish = std::function<void(const PixelBox&, Samples&)>;

  /// Lays over `image` what `paint` draws within `box`. `paint` is called for each tile of the box, and must
  /// project that tile onto the whole viewport.
  void paint_over(const PixelBox& box, const Paint& paint, Image& image);

  /// As above, but OpenGL draws only within `by_driver`, and `finish` then paints on each tile's samples.
  void paint_over(const PixelBox& box, const PixelBox& by_driver, const Paint& paint, const Finish& finish,
                  Image& image);

  /// Lays still things over the whole picture, and returns 1 over the distance seen at each pixel. Until the
  /// next call they hide what `paint_over` draws behind them, so `paint` must stay valid that long.
  std::vector<float> paint_still(Paint paint, Image& image);

 private:
  static void for_each_tile(const PixelBox& box, const Paint& take);
  void begin_tile(const PixelBox& tile, bool behind_still) const;
  void size_samples(const PixelBox& tile);

  /// Reads what was drawn of `part`, to its place among the samples of `tile`.
  void read_samples(const PixelBox& part, const PixelBox& tile, bool with_depth);
  void lay_tile(const PixelBox& tile, Image& image);

  ImageSize size_;
  unsigned flat_ = 0;
  unsigned enlarged_ = 0;
  unsigned still_depth_ = 0;  ///< A picture of several tiles keeps none, and draws the depth again.
  Paint still_;
  Samples samples_;
  std::vector<std::uint8_t> shrunk_;
};

}  // namespace troupe
