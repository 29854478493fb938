#pragma once

#include "runtime/base/image_size.h"
#include "runtime/mesh/model.h"
#include "runtime/program/scenery.h"

namespace troupe {

/// Top left, top right, bottom left and bottom right.
using PictureCorners = std::array<Vector3, 4>;

/// Null before the first. Of two that start together, the later in the list shows.
const Showing* showing_at(std::span<const Showing> showings, Time time);

/// Null too while text is shown.
const Picture* picture_at(std::span<const Showing> showings, Time time);

/// The whole of a page, in its prop's frame.
PictureCorners corners_on(const Page& page);

/// Where a picture lies on a page, in its prop's frame: in the middle, and as large as fits with its shape
/// kept.
PictureCorners corners_on(const Page& page, const Picture& picture);

}  // namespace troupe
