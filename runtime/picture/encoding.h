#pragma once

#include <string>

#include "runtime/picture/image.h"

/// Each takes an image that has at least one pixel.
namespace troupe {

enum class Alpha : std::uint8_t { dropped, kept };

std::string encode_png(const Image& image, Alpha alpha = Alpha::dropped);

/// At a quality whose loss cannot be seen.
std::string encode_jpeg(const Image& image);

}  // namespace troupe
