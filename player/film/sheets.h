#pragma once

#include "player/film/screening.h"

namespace troupe {

/// Of the pictures on the sheet that a request asks for.
ImageSize tile_size_for(const RenderRequest& request);

/// A contact sheet or a storyboard.
Result<Image> draw_sheet(const Reel& reel, Screening& screening);

}  // namespace troupe
