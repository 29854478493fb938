#pragma once

#include <string>
#include <string_view>

#include "runtime/base/result.h"
#include "runtime/reading/languages.h"
#include "runtime/speech/speakers.h"

namespace troupe {

/// Makes several voices of one speaker.
enum class VoiceShade : std::uint8_t { plain, low, high, deep, elder };
inline constexpr EnumNames<VoiceShade, 5> voice_shade_names = {{"", "low", "high", "deep", "elder"}};

/// What a voice's name stands for: a speaker, or a language of eSpeak NG.
struct Voice {
  VoiceEngine engine = VoiceEngine::espeak;
  std::string speaker;                 ///< Empty for a language's voice.
  const Language* language = nullptr;  ///< Every voice that is found has one.
  VoiceKind kind = VoiceKind::woman;
  VoiceShade shade = VoiceShade::plain;

  bool is_natural() const { return voice_engines[engine].is_natural; }

  /// How much faster its shade is played than it is spoken, which is that of a smaller or a larger person.
  double playback() const;

  /// Such as `slt`, `slt+child`, `de+woman`, `rms+low`, `am_puck+fr` or `de_DE-thorsten-medium`.
  std::string name() const;
};

/// Reads a name in any letter case, whether or not its model is installed. A language's voice that names no
/// kind is of `kind`.
std::optional<Voice> find_voice(std::string_view name, VoiceKind kind = VoiceKind::woman);

/// Whether a voice of that name is a neural model's.
bool is_natural_voice(std::string_view name);

inline std::string_view without_region(std::string_view tag) { return tag.substr(0, tag.find('-')); }

}  // namespace troupe
