#pragma once

#include "player/export/take.h"
#include "runtime/base/output_file.h"

namespace troupe {

/// Writes `.csv`: for each frame and actor, where it stands and looks, and what it says and shows.
Result<> write_measures(const Take& take, OutputFile& file);

}  // namespace troupe
