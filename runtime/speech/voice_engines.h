#pragma once

#include "runtime/base/enum_array.h"
#include "runtime/speech/phones.h"

namespace troupe {

/// Each has a file in `voice/` that defines its `synthesise`.
enum class VoiceEngine : std::uint8_t { flite, espeak };

struct VoiceEngineTraits {
  std::string_view name;
  PhoneSet phones;        ///< In which it reports what it has said.
  bool reads_only_ascii;  ///< Accents, signs and money must be spelt out for it in English.
};

inline constexpr EnumArray<VoiceEngine, VoiceEngineTraits, 2> voice_engines = {{{
    {"Flite", PhoneSet::arpabet, true},
    {"eSpeak NG", PhoneSet::ipa, false},
}}};

}  // namespace troupe
