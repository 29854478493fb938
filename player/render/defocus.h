#pragma once

#include "runtime/camera/view.h"

namespace troupe {

/// How many pixels away a pixel's colour may be felt.
int defocus_reach(ImageSize size);

/// Copies a box of `sharp` to `image`, and softens what lies beyond `focus` metres as a lens would, so that
/// actors stand out from the set. `nearness` is 1 over the distance seen at each pixel.
void defocus(const View& view, float focus, std::span<const float> nearness, const Image& sharp,
             const PixelBox& box, Image& image);

}  // namespace troupe
