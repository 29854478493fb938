#pragma once

#include "player/export/take.h"
#include "runtime/base/output_file.h"

namespace troupe {

/// Draws a take as a video with its sound, as a GIF, as one picture, or as a contact sheet.
Result<> write_pictures(const Take& take, OutputFormat format, OutputFile& file);

}  // namespace troupe
