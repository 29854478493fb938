#pragma once

#include "runtime/program/action.h"

namespace troupe {

/// What the directors need in order to add their cues to a program.
struct Direction {};

}  // namespace troupe
