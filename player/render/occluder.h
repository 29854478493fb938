#pragma once

#include "runtime/scenery/shading.h"

namespace troupe {

/// Lengths are in metres.
struct OcclusionModel {
  float least_blur = 0.014F;  ///< Half the width of a shadow's edge, where it touches its caster.
  float spread = 0.12F;       ///< What that gains with each metre from the caster.
  float length_for_width = 22;
  float widest_ambient = 0.8F;  ///< The furthest that a caster dims the light from all round.
  float ambient_for_size = 2.4F;
  float ambient = 0.72F;  ///< How much of that light is lost right under a thing.
};

inline constexpr OcclusionModel occlusion_model;

/// Rows that measure across the key light, and then toward it.
Eigen::Matrix3f key_frame(const Vector3& to_key);

/// Holds some points, in two frames.
struct Region {
  Eigen::AlignedBox3f in_world;
  Eigen::AlignedBox3f in_key_frame;

  void extend(const Region& other) {
    in_world.extend(other.in_world);
    in_key_frame.extend(other.in_key_frame);
  }
};

/// A caster, with all that can be worked out beforehand of its shadow. Directions are in its own frame.
struct Occluder {
  Occluder(const Caster& caster, const Eigen::Matrix3f& frame);

  bool may_shadow(const Region& other) const;
  bool may_dim(const Region& other) const;

  Caster shape;
  std::array<Vector3, 3> axes;  ///< In the world.
  Region region;
  Vector3 to_key;
  float top;  ///< How far it reaches from its centre toward the key.

  /// Seen from the key, a block is where three strips cross, and anything else is an ellipse that is swept
  /// along a line. These run across the strips, or along the ellipse's shorter and longer axes.
  std::array<Vector3, 3> across;
  Vector3 half_widths = Vector3::Zero();
  Vector2 sweep = Vector2::Zero();        ///< From the middle to one end, on the ellipse's axes.
  Vector2 along_sweep = Vector2::Zero();  ///< Takes a point to the nearest share of `sweep`.

  Vector2 breadth;  ///< Its two largest half sizes.
  float shadow_reach;
  float ambient_reach;
};

}  // namespace troupe
