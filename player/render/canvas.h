#pragma once

#include <functional>

#include "player/render/view.h"

namespace troupe {

/// What OpenGL draws on. Software drivers pay for every pixel, so each pass touches only a box of it.
class Canvas {
 public:
  static Result<Canvas> create(ImageSize size);

  /// Lets `paint` cover the whole picture, with no smoothing and no depth, and returns that in `image`.
  void paint_flat(const std::function<void()>& paint, Image& image) const;

  /// Lets `paint` draw solid things with smooth edges within `box`, and lays them over `image`.
  void paint_over(const PixelBox& box, const std::function<void()>& paint, Image& image);

 private:
  ImageSize size_;
  unsigned flat_ = 0;
  unsigned multisampled_ = 0;
  std::vector<std::uint32_t> layer_;
};

}  // namespace troupe
