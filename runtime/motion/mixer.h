#pragma once

#include <span>

#include "runtime/motion/layer.h"

namespace troupe {

struct ActiveLayer {
  const Layer* layer;
  float weight;  ///< Above 0, up to 1.
};

/// Mixes the layers of one pass, given from the lowest rank up, over `pose`. On the way, `rest` takes the
/// result of those that are no cue's. `moment` refers to both poses.
void mix(std::span<const ActiveLayer> layers, const Moment& moment, BodyPose& pose, BodyPose& rest);

}  // namespace troupe
