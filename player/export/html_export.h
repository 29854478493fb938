#pragma once

#include "player/export/reel.h"
#include "runtime/base/output_file.h"

namespace troupe {

/// Writes one page that holds the web player, and a reel's models, poses, cameras, sound and subtitles.
Result<> write_html(const Reel& reel, OutputFile& file);

}  // namespace troupe
