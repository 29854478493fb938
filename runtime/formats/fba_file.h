#pragma once

#include "runtime/fba/channels.h"
#include "runtime/fba/options.h"
#include "runtime/formats/parameter_text.h"

namespace troupe {

/// Reads an MPEG-4 FBA stream as a clip, which keeps the bytes and decodes frames as they are played. A
/// stream does not tell its dialect: with none given, it is `visage`.
Result<ClipReading> read_fba(std::string bytes, std::optional<Dialect> dialect, const StandardFaces& faces);

fba::BodySteps fba_steps(Dialect dialect);

/// How far from the origin an I plane can place a body along each axis, in metres.
double fba_reach(Dialect dialect, const fba::Quantisers& quantisers);

/// A frame in the stream's units. The face is taken as it is written.
fba::Values fba_values(Dialect dialect, const BodyPose& body, const WrittenFace& face);

}  // namespace troupe
