#pragma once

#include "runtime/formats/parameter_text.h"

namespace troupe {

/// Reads a `.fap` file of any dialect. Its visemes and expressions become low-level parameters.
Result<ClipReading> read_fap(std::string_view text, const StandardFaces& faces);

std::string fap_header(const ParameterHeader& header);

/// The low-level parameters only.
std::string fap_frame(Dialect dialect, std::int64_t frame, const FacePose& face);

}  // namespace troupe
