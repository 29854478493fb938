#pragma once

#include "compiler/scene/voice_casting.h"

namespace troupe {

/// A copy of a scene that says in full what may be written in short; null where nothing is. A `<Show>`, a
/// `<Sound>` or a
/// `<Caption>` between lines becomes a wait, by which it is timed. A `<Show>` gets a screen and a layout, and
/// a narrator's line whose `voice` is one of the cast gets that actor's.
std::shared_ptr<const XmlElement> spelt_out(const XmlElement& scene, const CastVoices& voices,
                                            Diagnostics& diagnostics);

/// For such an element that does not stand between lines.
void refuse_timing_by_lines(const XmlElement& element, Diagnostics& diagnostics);

}  // namespace troupe
