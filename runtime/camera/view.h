#pragma once

#include "runtime/camera/camera.h"
#include "runtime/picture/image.h"

namespace troupe {

/// Pixels from `left` and `top` up to but not including `right` and `bottom`.
struct PixelBox {
  int left = 0, top = 0, right = 0, bottom = 0;

  bool empty() const { return right <= left || bottom <= top; }
  int width() const { return right - left; }
  int height() const { return bottom - top; }
  PixelBox within(const PixelBox& other) const;
  bool overlaps(const PixelBox& other) const { return !within(other).empty(); }
  PixelBox grown(int margin) const { return {left - margin, top - margin, right + margin, bottom + margin}; }
  void extend(const PixelBox& other);
};

/// Merges boxes that overlap, so that the pixels between things that stand apart are not paid for.
void add_apart(PixelBox box, std::vector<PixelBox>& boxes);

/// A camera with its picture, and the studio's lights, which are set anew for each camera as on a film set.
/// Directions are unit vectors in world space.
struct View {
  static constexpr float nearest_drawn = 0.1F;

  View(const Camera& camera, ImageSize picture);

  /// The direction, not of unit length, seen at a place in the picture.
  Vector3 ray(float x, float y) const;

  /// How many pixels tall a thing at `place` is.
  float pixels(const Vector3& place, float metres) const;

  /// Whether all of a box lies beyond the near plane.
  bool is_ahead(const Eigen::AlignedBox3f& box) const;

  /// The part of the picture that a box may cover.
  PixelBox cover(const Eigen::AlignedBox3f& box) const;

  /// Makes `tile` fill clip space, upside down, so that OpenGL's rows run from the top.
  Eigen::Matrix4f projection(const PixelBox& tile) const;

  bool operator==(const View&) const = default;

  ImageSize size;
  Vector3 eye, forward, right, up;
  float focal_length;      ///< In pixels.
  float subject_distance;  ///< To what the camera is aimed at.
  Vector3 to_key, to_fill, to_rim;
};

}  // namespace troupe
