#pragma once

#include "player/export/stand_ins.h"
#include "runtime/figure/camera.h"

namespace troupe {

/// What a picture must hold, and how it should lie in the frame.
struct Composition {
  std::vector<Ball> faces;  ///< These also keep above the subtitles.
  std::vector<Ball> rest;
  float room_above = 0.5F;         ///< The share of any spare height that goes above it all.
  std::optional<Vector3> looking;  ///< The way that a lone subject faces, where room is left if there is any.
};

/// The share of a picture's height, from the bottom, that four lines of subtitles may take.
inline constexpr float subtitle_band = 0.32F;

/// Aims and zooms a camera that stands at `eye`. `aspect` is the width over the height.
Camera compose(const Composition& composition, const Vector3& eye, float aspect);

/// Where a point is in the picture: from -1 to 1, rightward and upward. Nothing where it is behind the
/// camera.
std::optional<Vector2> in_picture(const Camera& camera, float aspect, const Vector3& point);

}  // namespace troupe
