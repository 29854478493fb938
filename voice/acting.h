#pragma once

#include <span>

#include "runtime/speech/pitch_tracking.h"
#include "runtime/speech/synthesis.h"

namespace troupe {

/// How many times longer a token's sounds are made, and the silence after it.
inline double stretch_of(const PromptToken& token) { return 1 / token.prosody.pace; }
inline double pause_stretch_of(const PromptToken& token) { return token.prosody.pauses / token.prosody.pace; }

/// The melody that the tokens ask for, from the one that the voice has. `phones` count in the same samples as
/// `own`, at `rate`. All of it is raised by `semitones`.
PitchTrack intone(const PitchTrack& own, std::uint32_t rate, std::span<const EnginePhone> phones,
                  std::span<const PromptToken> tokens, float semitones = 0);

/// A vowel, or a consonant that carries a melody as well. Its letters tell, in ARPAbet as in IPA.
bool is_sonorant(const EnginePhone& phone);

void note_pitches(const PitchTrack& pitch, std::span<EnginePhone> phones);

/// Whether an engine has already given its sounds the lengths that the tokens ask for.
enum class Paced : std::uint8_t { no, yes };

/// For an engine that cannot be told its melody: reshapes its finished sound.
Synthesis acted(Synthesis plain, std::span<const PromptToken> tokens, Paced paced, float semitones = 0);

}  // namespace troupe
