#pragma once

#include "runtime/body/kinematics.h"
#include "runtime/camera/view.h"
#include "runtime/figure/proportions.h"

namespace troupe {

/// A rod with round ends, which stands in for part of a thing when it casts a shadow.
struct Capsule {
  Vector3 from, to;
  float radius;
};

/// The measures that shadows need, for a body of which only the skeleton is known.
Proportions proportions_like(const Skeleton& skeleton);

/// The head and the arms come first.
std::vector<Capsule> capsules_of(const Proportions& body, const JointFrames& frames);

/// Darkens the floor of the bare studio with the shadow of one thing: sharp where it touches, softer further
/// off. Nothing else is there to take a shadow, so this is much quicker than a `SceneryLayer`.
void cast_on_floor(std::span<const Capsule> capsules, const View& view, Image& image);

}  // namespace troupe
