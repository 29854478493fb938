#pragma once

#include <functional>

#include "player/render/view.h"

namespace troupe {

/// What OpenGL draws on. Software drivers pay for every pixel, so solid things are drawn only within a
/// box. Their edges are smoothed by drawing them larger, which costs those drivers less than multisampling.
class Canvas {
 public:
  static Result<Canvas> create(ImageSize size);

  /// Lets `paint` cover the whole picture, with no smoothing and no depth, and returns that in `image`.
  void paint_flat(const std::function<void()>& paint, Image& image) const;

  /// Lays over `image` what `paint` draws within `box`. It is called for each tile of the box, which it
  /// must project onto the whole viewport.
  void paint_over(const PixelBox& box, const std::function<void(const PixelBox&)>& paint, Image& image);

 private:
  void paint_tile(const PixelBox& tile, const std::function<void(const PixelBox&)>& paint, Image& image);

  ImageSize size_;
  unsigned flat_ = 0;
  unsigned enlarged_ = 0;
  std::vector<std::uint8_t> samples_;
  std::vector<std::uint8_t> shrunk_;
};

}  // namespace troupe
