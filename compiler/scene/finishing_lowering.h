#pragma once

#include "compiler/aml/lowering.h"
#include "runtime/program/finishing.h"

namespace troupe {

/// Reads a scene's music, sounds, captions, logo and card.
void lower_finishing(const XmlElement& scene, Lowering& lowering);

/// A `<Music>` or a `<Sound>` from 0 to its own end, which music does not have.
std::optional<SoundCue> read_sound_cue(const XmlElement& element, Assets& assets);

/// Gives a sound its times, and says so if it is then never heard.
void time_sound_cue(SoundCue& sound, const XmlElement& element, Time start, std::optional<Time> end,
                    Time duration, const FrontEnd& front_end);

}  // namespace troupe
