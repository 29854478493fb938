#pragma once

#include <optional>

#include "runtime/camera/camera.h"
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

/// Where a camera sees things. Places in the picture are in its heights from its middle, to the right and
/// down.
class Lens {
 public:
  explicit Lens(const Camera& camera);

  /// Metres along the line of sight.
  float depth_of(const Vector3& point) const { return (point - eye_).dot(ahead_); }

  /// Nothing for what is behind the camera.
  std::optional<Vector2> place_of(const Vector3& point) const;

  /// How large a metre at that point is.
  float scale_at(const Vector3& point) const { return focal_length_ / depth_of(point); }

  /// Nothing at or above the horizon.
  std::optional<Vector2> floor_at(const Vector2& place) const;

  const Vector3& ahead() const { return ahead_; }
  const Vector3& right() const { return right_; }
  const Vector3& up() const { return up_; }

 private:
  Vector3 eye_, ahead_, right_, up_;
  float focal_length_;
};

}  // namespace troupe::preview
