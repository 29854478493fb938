#pragma once

#include "runtime/formats/parameter_text.h"

namespace troupe {

/// Reads the text of a clip with the reader that its name calls for.
Result<ClipReading> read_clip(const Path& name, std::string_view text, std::optional<Dialect> dialect,
                              const StandardFaces& faces);

}  // namespace troupe
