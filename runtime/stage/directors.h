#pragma once

#include "runtime/program/program.h"

namespace troupe {

/// Adds the automatic cues that a scene asks for. A program with no `direction` is left as it is.
void direct(Program& program);

}  // namespace troupe
