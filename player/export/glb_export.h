#pragma once

#include "player/export/take.h"
#include "runtime/base/output_file.h"

namespace troupe {

/// Writes a take as an animated `.glb`.
Result<> write_glb(const Take& take, OutputFile& file);

}  // namespace troupe
