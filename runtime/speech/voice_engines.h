#pragma once

#include "runtime/base/enum_array.h"
#include "runtime/speech/phones.h"

namespace troupe {

/// Each has a file in `voice/` that defines its `open_engine`.
enum class VoiceEngine : std::uint8_t { flite, espeak, kokoro, piper };

struct VoiceEngineTraits {
  std::string_view name;
  PhoneSet phones;  ///< In which it reports what it has said.

  /// A neural model, which stays loaded and can time a speech without making its sound. The others keep state
  /// from one utterance to the next, so each utterance takes a new process.
  bool is_natural;
};

inline constexpr EnumArray<VoiceEngine, VoiceEngineTraits, 4> voice_engines = {{{
    {"Flite", PhoneSet::arpabet, false},
    {"eSpeak NG", PhoneSet::ipa, false},
    {"Kokoro", PhoneSet::ipa, true},
    {"Piper", PhoneSet::ipa, true},
}}};

}  // namespace troupe
