#pragma once

#include <string>

#include "player/render/image.h"

namespace troupe {

/// The bytes of an opaque sRGB PNG file. The image must have at least one pixel.
std::string encode_png(const Image& image);

}  // namespace troupe
