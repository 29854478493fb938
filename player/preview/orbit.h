#pragma once

#include <optional>

#include "runtime/camera/lens.h"
#include "runtime/motion/performance.h"

namespace troupe::preview {

/// A camera that the user turns round a point.
struct Orbit {
  /// The orbit that gives the same view as `camera`.
  static Orbit from(const Camera& camera);

  /// From the front and a little above, with everyone in the picture.
  static Orbit around(const Performance& performance, Time time);

  Camera camera() const;

  /// Moves are in heights of the picture, to the right and down.
  void turn(const Vector2& move);
  void slide(const Vector2& move);
  void zoom(float steps);

  bool operator==(const Orbit&) const = default;

  Vector3 target = Vector3::Zero();
  float distance = 4;  ///< Metres.
  float heading = 0;   ///< Radians: at 0 it looks from +Z.
  float pitch = 0;     ///< Radians above the level.
  float field_of_view = 0.6F;
};

}  // namespace troupe::preview
