#pragma once

#include "runtime/body/pose.h"

/// Greta takes a joint's parameters as plain angles about +X, +Y and +Z, and composes them as Rz·Ry·Rx.
namespace troupe {

BodyPose from_greta_axes(const BodyPose& greta);
BodyPose to_greta_axes(const BodyPose& standard);

/// The parameters that a clip drives once it is on the standard's axes.
BodyMask from_greta_axes(const BodyMask& greta);

/// The parameters that must be written for those of the standard's axes.
BodyMask to_greta_axes(const BodyMask& standard);

/// Only the signs of Greta's axes, with the standard's order of rotations.
BodyPose from_greta_signs(const BodyPose& greta);

/// The parameter of the older, 169-entry numbering at that place, from 0.
Bap from_old_greta_number(std::size_t place);

}  // namespace troupe
