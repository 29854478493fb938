#pragma once

#include "runtime/figure/face_form.h"

namespace troupe {

/// Landmarks in head space: metres on a head of scale 1, from the point midway between the ears at eye level.
namespace head_marks {

inline constexpr float crown = 0.128F;
inline constexpr float chin = -0.115F;
inline constexpr float nose_base = -0.046F;
inline constexpr float lip_line = -0.069F;
inline constexpr float brow = 0.032F;
inline constexpr float half_width = 0.089F;
inline constexpr float front = 0.090F;
inline constexpr float back = -0.106F;
inline constexpr float mouth_half_width = 0.026F;
inline constexpr float eye_x = 0.038F;
inline constexpr float eye_z = 0.0515F;  ///< Of the eyeball's centre.
inline constexpr float eyeball_radius = 0.031F;
inline constexpr float iris_radius = 0.0134F;
inline constexpr float upper_lid = 0.0108F;  ///< Of the middle of its edge.
inline constexpr float lower_lid = -0.0126F;

}  // namespace head_marks

/// The measures from which both the skeleton and the mesh are made.
struct Proportions {
  float masculine = 0;  ///< 0 to 1; children of either gender are near 0.
  float feminine = 0;   ///< 0 to 1; likewise.
  float youth = 0;      ///< 1 for a child, 0 for an adult.
  float elderly = 0;    ///< 1 for an elder.
  float weight = 0;     ///< Below 0 for slim, 1 for heavy.

  float scale = 1;  ///< Of the body below the chin, against a woman of 1.70 m.
  float girth = 1;  ///< Of the limbs; includes `scale`, as do those below.
  float hand = 1;
  float foot = 1;

  float head_scale = 1;
  Vector3 head_origin;
  FaceForm face;

  Skeleton skeleton;
};

Proportions proportions_of(const Appearance& appearance);

/// From head space to the neutral pose.
inline Vector3 from_head(const Proportions& body, const Vector3& point) {
  return body.head_origin + body.head_scale * point;
}

}  // namespace troupe
