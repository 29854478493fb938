#pragma once

#include "runtime/figure/proportions.h"

namespace troupe {

/// 1 at the centre, fading smoothly to about a third at one radius.
float bell(const Vector2& point, const Vector2& centre, const Vector2& radii);

/// The bare surface of a head, in head space: a stack of rounded slices, with the features in relief.
class HeadShape {
 public:
  explicit HeadShape(const Proportions& body);

  /// `bearing` is in radians from the nose toward the left ear.
  Vector3 point(float bearing, float y) const;
  Vector3 normal(float bearing, float y) const;

  /// Z of the face at a place seen from the front.
  float depth(const Vector2& place) const;

  /// The same surface without the features.
  Vector3 skull_point(float bearing, float y) const;

  /// How far the skull lies from a point within it, along a unit vector.
  float reach(const Vector3& inside, const Vector3& direction) const;

  float mouth_half_width() const { return head_marks::mouth_half_width * form_.lips.width; }

  /// Y of the line between the lips.
  float lip_line_at(float x) const;

 private:
  struct Slice {
    float half_width, half_depth, centre, squareness;
  };

  Slice slice(float y) const;
  float relief(const Vector2& place) const;
  float nose(const Vector2& place) const;

  FaceForm form_;
  float masculine_;
  float plump_;
  float elderly_;
  float nose_size_;
};

/// Z of the front of an eyeball. It is sheared to follow the face, which keeps the socket shallow.
float eyeball_depth(const Vector2& place);

}  // namespace troupe
