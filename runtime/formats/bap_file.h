#pragma once

#include "runtime/formats/parameter_text.h"

namespace troupe {

/// Reads a `.bap` file into the standard's axes, radians and metres. With no dialect given, it is detected.
Result<ClipReading> read_bap(std::string_view text, std::optional<Dialect> dialect);

std::string bap_header(Dialect dialect, const ParameterHeader& header);
std::string bap_frame(Dialect dialect, std::int64_t frame, const BodyPose& pose);

}  // namespace troupe
