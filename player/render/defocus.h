#pragma once

#include "player/render/view.h"

namespace troupe {

/// Softens what lies beyond `focus` metres as a lens would, so that actors stand out from the set.
/// `nearness` is 1 over the distance seen at each pixel. The fourth byte of each pixel is kept.
void defocus(const View& view, float focus, std::span<const float> nearness, Image& image);

}  // namespace troupe
