#pragma once

#include <span>

#include "runtime/motion/idle.h"
#include "runtime/program/library.h"

namespace troupe {

/// An envelope's intensity at `time` from its start. After its last point, that point's stays.
float intensity_at(std::span<const EnvelopePoint> envelope, Time time);

/// An expression, whose last intensity gives way from `replaced` on.
FaceLayer expression_layer(const Cue& cue, const Library& library, Time replaced);

/// The face of a speech: its visemes, or its recorded frames.
FaceLayer speech_layer(const Cue& cue, const Library& library);

/// Blends expressions, lets speech rule the lips, and puts sobs and idle life, if any, beneath.
FacePose mix_face(std::span<const FaceLayer* const> layers, const IdleLife* idle, Time time);

}  // namespace troupe
