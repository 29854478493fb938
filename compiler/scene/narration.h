#pragma once

#include "compiler/aml/lowering.h"
#include "compiler/scene/voice_casting.h"

namespace troupe {

/// Whether a scene has a `<Narrator>`, or a line by one.
bool is_narrated(const XmlElement& scene);

/// Adds the narrator of such a scene after the cast, as an actor with no body, unless an actor has its id.
void cast_narrator(const XmlElement& scene, const CastVoices& shared, Lowering& lowering);

/// Who says a line, be it the narrator. Nothing once it has reported an error.
std::optional<Id<Actor>> speaker_of(const XmlElement& line, Lowering& lowering);

}  // namespace troupe
