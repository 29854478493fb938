#pragma once

#include "runtime/base/random.h"
#include "runtime/motion/layer.h"

namespace troupe {

/// The idle life of someone who is talking: the head wanders and dips on some words, and the trunk goes
/// with it. Adds nothing for a cue that is not a speech with visemes. The layer refers to the cue.
void add_speaking_sway(const Cue& cue, const RandomStream& random, float liveliness, Layers& layers);

}  // namespace troupe
