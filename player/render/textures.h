#pragma once

#include "runtime/picture/image.h"

namespace troupe {

/// Gives an sRGB image to OpenGL with its smaller levels, and returns its name there.
unsigned upload_texture(const Image& image);

}  // namespace troupe
