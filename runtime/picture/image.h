#pragma once

#include <cstdint>
#include <vector>

#include "runtime/base/image_size.h"

namespace troupe {

struct Image {
  ImageSize size;
  std::vector<std::uint8_t> pixels;  ///< sRGB red, green, blue and alpha; rows from the top.
};

}  // namespace troupe
