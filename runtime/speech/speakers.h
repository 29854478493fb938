#pragma once

#include <span>
#include <string_view>

#include "runtime/speech/voice_engines.h"

namespace troupe {

enum class VoiceKind : std::uint8_t { woman, man, child };
inline constexpr EnumNames<VoiceKind, 3> voice_kind_names = {{"woman", "man", "child"}};

/// A person whose voice an engine has.
struct NamedSpeaker {
  std::string_view name;
  VoiceEngine engine;
  std::string_view language;
  VoiceKind kind;
  float hertz = 0;  ///< Kokoro's median pitch for a plain sentence.
  float pace = 1;   ///< Brings a slow speaker near the others.
  bool is_elderly = false;
};

/// Within an engine and a language, the better come first.
std::span<const NamedSpeaker> named_speakers();

/// In any letter case.
const NamedSpeaker* find_speaker(std::string_view name);

/// Whether Kokoro has a speaker of this language, in any of its regions.
bool kokoro_speaks(std::string_view language);

}  // namespace troupe
