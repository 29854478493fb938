#pragma once

#include "runtime/program/program.h"

namespace troupe {

/// Loads the models and pictures that a compiled program's scenery names.
Result<> load_scenery(Program& program, const FileSystem& files);

}  // namespace troupe
