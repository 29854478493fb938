#pragma once

#include "player/export/reel.h"
#include "runtime/base/output_file.h"

namespace troupe {

/// Writes `.csv`: for each frame and actor, where it stands and looks, what it says, shows and holds, and how
/// large the camera has its face.
Result<> write_measures(const Reel& reel, OutputFile& file);

}  // namespace troupe
