#pragma once

#include <string>
#include <string_view>

#include "runtime/reading/languages.h"
#include "runtime/speech/voice_engines.h"
#include "runtime/speech/voices.h"

namespace troupe {

/// What a voice's name stands for: a named speaker, or a language of eSpeak NG.
struct Voice {
  VoiceEngine engine = VoiceEngine::espeak;
  std::string_view speaker;            ///< The engine's own name for it; empty for a language's voice.
  const Language* language = nullptr;  ///< Every voice that is found has one.
  VoiceKind kind = VoiceKind::woman;
  std::size_t shade = 0;  ///< 0 for the voice as it is.

  /// How much faster it is played than it is spoken, which is that of a smaller or a larger person.
  double playback() const;

  /// Such as `slt`, `slt+child`, `de+woman` or `rms+low`.
  std::string name() const;
};

/// The voice that `choose_voice` names.
Result<Voice> find_voice(std::string_view name);

}  // namespace troupe
