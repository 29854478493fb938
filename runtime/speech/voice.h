#pragma once

#include <string>
#include <string_view>

#include "runtime/speech/languages.h"
#include "runtime/speech/voices.h"

namespace troupe {

/// What a voice's name stands for: one of Flite's English voices, or a language of eSpeak NG.
struct Voice {
  std::string_view flite_name;         ///< Empty for eSpeak NG.
  const Language* language = nullptr;  ///< Null for Flite.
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
