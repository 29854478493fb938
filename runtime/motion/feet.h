#pragma once

#include "runtime/motion/layer.h"

namespace troupe {

/// Adds a layer that bends the legs to keep the feet on the ground track's footprints, and lowers the
/// hips where a foot would be out of reach.
void plant_feet(const Rank& rank, const Fade& fade, const BodyMask& mask, Layers& layers);

/// For a clip that drives only part of a leg: lets the rest of that leg hang from it, unplanted.
void free_driven_legs(const Fade& fade, const BodyMask& driven, Layers& layers);

/// A foot in the actor's own frame.
FootPose local_foot(const Moment& moment, Side side);

}  // namespace troupe
