#pragma once

#include "runtime/camera/stand_ins.h"
#include "runtime/program/scenery.h"

namespace troupe {

/// Whether `other` covers any of `subject`, as seen from `eye`.
bool covers(const Ball& other, const Ball& subject, const Vector3& eye);

/// Whether the head or the trunk of `other` covers any of `subject`.
bool covers(const Silhouette& other, const Ball& subject, const Vector3& eye);

/// Whether an obstacle, grown by `margin` all round, lies between two points.
bool lies_between(const Obstacle& obstacle, float margin, const Vector3& from, const Vector3& to);

/// The obstacles that stay where they are, and boxes round lamps, leaves and the like that are none.
std::vector<Obstacle> blockers_of(const Scenery& scenery);

}  // namespace troupe
