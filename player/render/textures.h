#pragma once

#include "runtime/picture/image.h"

namespace troupe {

/// Gives an sRGB image to OpenGL with its smaller levels, and returns its name there.
unsigned upload_texture(const Image& image);

/// Scaled down if need be, so that neither side is longer than `side`.
Image no_larger_than(Image image, int side);

}  // namespace troupe
