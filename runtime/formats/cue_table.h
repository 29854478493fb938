#pragma once

#include "runtime/program/program.h"

namespace troupe {

/// Each actor's cues in order of start, for people to read.
std::string cue_table(const Program& program);

}  // namespace troupe
