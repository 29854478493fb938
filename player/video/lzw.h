#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace troupe {

/// A pixel of a GIF frame, which may be either of two indices where both look the same.
struct IndexChoice {
  std::uint8_t preferred = 0;
  std::uint8_t other = 0;
};

/// The image data of a GIF frame of at least one pixel: code size, blocks and terminator.
std::string gif_image_data(std::span<const IndexChoice> pixels);

}  // namespace troupe
