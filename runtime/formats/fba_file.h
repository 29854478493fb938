#pragma once

#include "runtime/formats/parameter_text.h"

namespace troupe {

/// Reads an MPEG-4 FBA stream as a clip.
Result<ClipReading> read_fba(std::string bytes, std::optional<Dialect> dialect, const StandardFaces& faces);

}  // namespace troupe
