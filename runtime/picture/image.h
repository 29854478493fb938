#pragma once

#include <cstdint>
#include <vector>

#include "runtime/base/image_size.h"

namespace troupe {

struct Image {
  ImageSize size;
  std::vector<std::uint8_t> pixels;  ///< sRGB red, green, blue and alpha; rows from the top.
};

/// Opaque, and of one colour, given as 0xrrggbb.
inline Image plain_image(ImageSize size, std::uint32_t colour) {
  Image image{size,
              std::vector<std::uint8_t>(
                  4 * static_cast<std::size_t>(size.width) * static_cast<std::size_t>(size.height), 255)};
  for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
    for (std::size_t channel = 0; channel < 3; ++channel)
      image.pixels[i + channel] = static_cast<std::uint8_t>(colour >> (16 - 8 * channel));
  }
  return image;
}

}  // namespace troupe
