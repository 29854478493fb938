#pragma once

#include "runtime/body/rotation.h"

namespace troupe {

/// In world space, in metres, with +Y up.
struct Camera {
  Vector3 eye;
  Vector3 target;
  float field_of_view = 0.5F;  ///< From top to bottom, in radians.
};

}  // namespace troupe
