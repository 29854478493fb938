#pragma once

#include "runtime/base/result.h"
#include "runtime/picture/image.h"
#include "runtime/picture/picture.h"

/// An error's message goes on from the picture's name: "is damaged".
namespace troupe {

/// The pixels as they are stored, which is how glTF takes a texture.
Result<Image> decode_picture(const Picture& picture);

/// A picture whose stored pixels are what other programs show of this one: upright, and in sRGB. Most are so
/// already, and keep their bytes.
Result<Picture> as_shown(Picture picture);

}  // namespace troupe
