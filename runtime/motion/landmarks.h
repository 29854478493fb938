#pragma once

#include "runtime/body/kinematics.h"
#include "runtime/program/gesture.h"

namespace troupe {

/// A landmark on the neutral body.
struct BodyPlace {
  Joint carrier;
  Vector3 point;
  float scale;  ///< Metres on this body for each centimetre that an author writes.
};

BodyPlace place_of(const Skeleton& skeleton, Side side, Landmark landmark);

}  // namespace troupe
