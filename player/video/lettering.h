#pragma once

#include <string_view>

#include "player/render/image.h"

namespace troupe {

/// In pixels, from the top left of an image.
struct PixelBox {
  int left = 0;
  int top = 0;
  ImageSize size;
};

/// Writes one line of UTF-8 in white DejaVu Sans, centred in `box` and inside it. Text that is too wide
/// ends in an ellipsis.
void draw_label(Image& image, const PixelBox& box, std::string_view text);

}  // namespace troupe
