#pragma once

#include "runtime/motion/layer.h"

namespace troupe {

/// The stroke is the top of the jump. `rising` is the time that it takes to stand up first.
Phases jumping_phases(const JumpAction& jump, Time rising);

void add_jumping(const Cue& cue, Layers& layers);

}  // namespace troupe
