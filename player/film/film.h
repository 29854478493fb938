#pragma once

#include "player/export/output_formats.h"
#include "runtime/base/output_file.h"

namespace troupe {

/// Draws a reel as a video with its sound, as a GIF, as one picture, or as a contact sheet.
Result<> write_pictures(const Reel& reel, const OutputFormat& format, OutputFile& file);

}  // namespace troupe
