#pragma once

#include "runtime/base/curves.h"
#include "runtime/body/rotation.h"

namespace troupe {

/// Where an actor stands, or a foot.
struct Placement {
  Vector2 position = Vector2::Zero();  ///< World X and Z, in metres.
  float heading = 0;                   ///< Radians about +Y: 0 faces +Z. Not wrapped, so whole turns count.
};

/// An (X, Z) vector turned about +Y.
inline Vector2 turned(const Vector2& vector, float heading) {
  const float sine = std::sin(heading);
  const float cosine = std::cos(heading);
  return {vector.x() * cosine + vector.y() * sine, vector.y() * cosine - vector.x() * sine};
}

inline float heading_of(const Vector2& direction) { return std::atan2(direction.x(), direction.y()); }

inline Vector2 on_floor(const Vector3& point) { return {point.x(), point.z()}; }

/// A point of the world as an actor standing at `place` sees it: +X to its left, +Z ahead.
inline Vector3 seen_from(const Placement& place, const Vector3& point) {
  const Vector2 local = turned(on_floor(point) - place.position, -place.heading);
  return {local.x(), point.y(), local.y()};
}

inline Placement between(const Placement& from, const Placement& to, float share) {
  return {from.position + (to.position - from.position) * share, std::lerp(from.heading, to.heading, share)};
}

}  // namespace troupe
