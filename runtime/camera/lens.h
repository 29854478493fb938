#pragma once

#include <optional>

#include "runtime/camera/camera.h"
#include "runtime/program/placement.h"

namespace troupe {

/// Where a camera sees things. Places in the picture are in its heights from its middle, to the right and
/// down.
class Lens {
 public:
  explicit Lens(const Camera& camera)
      : eye_(camera.eye),
        ahead_((camera.target - camera.eye).normalized()),
        right_(ahead_.cross(Vector3::UnitY()).normalized()),
        up_(right_.cross(ahead_)),
        focal_length_(0.5F / std::tan(camera.field_of_view / 2)) {}

  /// Metres along the line of sight.
  float depth_of(const Vector3& point) const { return (point - eye_).dot(ahead_); }

  /// Nothing for what is behind the camera.
  std::optional<Vector2> place_of(const Vector3& point) const {
    if (!(depth_of(point) > 0.1F)) return std::nullopt;
    return Vector2((point - eye_).dot(right_), -(point - eye_).dot(up_)) * scale_at(point);
  }

  /// How large a metre at that point is.
  float scale_at(const Vector3& point) const { return focal_length_ / depth_of(point); }

  /// Nothing at or above the horizon.
  std::optional<Vector2> floor_at(const Vector2& place) const {
    const Vector3 ray = focal_length_ * ahead_ + place.x() * right_ - place.y() * up_;
    if (ray.y() > -0.01F * ray.norm() || eye_.y() <= 0) return std::nullopt;
    return on_floor(eye_ - ray * (eye_.y() / ray.y()));
  }

  const Vector3& ahead() const { return ahead_; }
  const Vector3& right() const { return right_; }
  const Vector3& up() const { return up_; }

 private:
  Vector3 eye_, ahead_, right_, up_;
  float focal_length_;
};

}  // namespace troupe
