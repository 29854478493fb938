#pragma once

#include "runtime/program/program.h"

namespace troupe {

/// Turns each look and each point at `camera` to the lens of the shot that is on. The shots stay as they
/// were, and no other cue moves. It is the last thing that is done to a scene's program.
void aim_at_lenses(Program& program);

}  // namespace troupe
