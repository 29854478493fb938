#pragma once

#include "player/render/image.h"
#include "runtime/avatar/model.h"
#include "runtime/base/result.h"

namespace troupe {

Result<Image> decode_picture(const Picture& picture);

/// Gives an sRGB image to OpenGL with its smaller levels, and returns its name there.
unsigned upload_texture(const Image& image);

}  // namespace troupe
