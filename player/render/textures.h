#pragma once

#include <span>

#include "runtime/picture/image.h"

namespace troupe {

/// Gives an sRGB image to OpenGL with its smaller levels, and returns its name there.
unsigned upload_texture(const Image& image);

/// Replaces a texture with one byte for each pixel. Where `texture` is 0, one is made.
void upload_ink(std::span<const std::uint8_t> ink, ImageSize size, unsigned& texture);

/// Scaled down if need be, so that neither side is longer than `side`.
Image no_larger_than(Image image, int side);

}  // namespace troupe
