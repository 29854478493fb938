#pragma once

#include "player/export/output_formats.h"
#include "runtime/base/output_file.h"
#include "runtime/speech/voices.h"

namespace troupe {

/// Writes a reel in a format that is drawn.
using PictureWriter = Result<> (*)(const Reel&, const OutputFormat&, OutputFile&);

/// What a render draws on besides its program.
struct RenderResources {
  const FileSystem& files;
  const Voices& voices;
  const std::vector<Path>& inputs;  ///< No output may be one of these.
  PictureWriter write_pictures;     ///< May be null if the request needs no pictures.
};

/// Performs a program into every output of the request, and into those that its speeches name. No earlier
/// file is replaced until all have been written.
Result<> render(Program program, const RenderRequest& asked, const RenderResources& resources);

}  // namespace troupe
