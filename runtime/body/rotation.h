#pragma once

#include <Eigen/Geometry>

#include "runtime/body/pose.h"

namespace troupe {

using Vector2 = Eigen::Vector2f;
using Vector3 = Eigen::Vector3f;
using Rotation = Eigen::Quaternionf;

inline Vector3 axis_of(Bap bap) {
  const Axis axis = info_of(bap).axis;
  return {axis.x, axis.y, axis.z};
}

Rotation turn_about(const Vector3& unit_axis, float angle);

/// The least rotation that takes one direction to another. Neither need be a unit vector.
Rotation turn_between(const Vector3& from, const Vector3& to);

/// The rotation that takes `from` to `to` exactly, and `from_side` as near to `to_side` as that allows.
Rotation turn_between(const Vector3& from, const Vector3& from_side, const Vector3& to,
                      const Vector3& to_side);

/// The angles about three perpendicular unit axes for which Ra·Rb·Rc is `rotation`. Of the many
/// answers, the one nearest to `near`.
Vector3 angles_about(const std::array<Vector3, 3>& axes, const Rotation& rotation, const Vector3& near);

/// A joint's rotation in its parent's frame.
Rotation rotation_of(Joint joint, const BodyPose& pose);

/// Sets the three angles of a ball joint, to the answer nearest to those that it has.
void set_rotation(Joint joint, const Rotation& rotation, BodyPose& pose);

}  // namespace troupe
