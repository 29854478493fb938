#pragma once

#include "runtime/camera/lens.h"
#include "runtime/camera/stand_ins.h"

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

inline Vector3 along_heading(float heading) { return {std::sin(heading), 0, std::cos(heading)}; }

/// Keeps only the balls that stand out in some direction. It composes almost alike, and much faster.
Composition outline_of(const Composition& composition);

/// Aims and zooms a camera that stands at `eye`. `aspect` is the width over the height.
Camera compose(const Composition& composition, const Vector3& eye, float aspect);

/// Where a ball is in the picture: from -1 to 1, rightward and upward. Empty where it is behind the camera.
Eigen::AlignedBox2f in_picture(const Lens& lens, float aspect, const Ball& ball);

}  // namespace troupe
