#pragma once

#include "runtime/motion/holding.h"
#include "runtime/motion/travel.h"

/// Taking, putting down, opening and pulling out.
namespace troupe {

/// Things are picked up from as low as the floor.
inline constexpr Stooping stooping_for_things{
    .lowest = -1.0F, .deepest_crouch = 0.66F, .deepest_bow = radians(92)};

Phases handling_phases(const HandleAction& handle);

/// As `PropChange` has it.
Interval settling_of(const Cue& cue);

/// Whether a prop's hinge is upright and its leaf wide, as a door's is.
bool has_leaf(const Prop& prop);

/// Where the palm goes for a settled action, in the world, for a body that faces `heading`. `along` is the
/// share of a swing or a pull that is done.
Vector3 contact_of(const HandleAction& handle, const Prop& prop, const Skeleton& skeleton, float heading,
                   float along);

/// The share of a swing or a pull at which the hand has farthest to reach, more or less.
float hardest_moment(const HandleAction& handle, const Prop& prop);

/// Bends the body through `bent`, with the feet planted and above any cue of the same priority.
void add_stoop(const Cue& cue, const Stoop& stoop, const Fade& bent, Layers& layers);

void add_handling(const Cue& cue, const Travel& travel, const PropSetting& setting, Layers& layers);

}  // namespace troupe
