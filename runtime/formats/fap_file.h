#pragma once

#include "runtime/formats/parameter_text.h"

namespace troupe {

inline constexpr float full_face_weight = 63;

/// Reads a `.fap` file of any dialect. Its visemes and expressions are played as low-level parameters.
Result<ClipReading> read_fap(std::string_view text, const StandardFaces& faces);

/// The low-level parameters with the visemes and expressions added to them.
FacePose shown_face(const WrittenFace& written, const StandardFaces& faces);

std::string fap_header(const ParameterHeader& header);

/// The low-level parameters only.
std::string fap_frame(Dialect dialect, std::int64_t frame, const FacePose& face);

/// The parameters of `marked`. Greta's files cannot hold a blend, so for them it must leave out 1 and 2.
std::string fap_frame(Dialect dialect, std::int64_t frame, const WrittenFace& face, const FaceMask& marked);

}  // namespace troupe
