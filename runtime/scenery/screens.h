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

/// A target that is written `screen@0.8,0.6`.
struct ScreenSpot {
  std::string_view screen;
  Vector2 shares;  ///< Across and down, from the top left corner.
};

/// Nothing for any other name.
std::optional<ScreenSpot> spot_named(std::string_view name);

/// In the world, while the prop rests where it starts. It is on the picture that the prop first shows, if
/// any.
Vector3 point_on_screen(const Prop& screen, const Vector2& shares);

/// The whole of a page, in its prop's frame.
PictureCorners corners_on(const Page& page);

/// Where a picture lies on a page, in its prop's frame: in the middle, and as large as fits with its shape
/// kept.
PictureCorners corners_on(const Page& page, const Picture& picture);

}  // namespace troupe
