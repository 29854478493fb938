#include "runtime/speech/speakers.h"

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/reading/languages.h"
#include "runtime/speech/voice.h"

namespace troupe {
namespace {

// Kokoro's are in the order of its makers' grades, except that neighbours differ in pitch.
constexpr auto speaker_table = [] {
  using enum VoiceEngine;
  using enum VoiceKind;
  // clang-format off
  return std::to_array<NamedSpeaker>({
    {"slt", flite, "en-us", woman}, {"rms", flite, "en-us", man},
    {"awb", flite, "en-gb-scotland", man}, {"kal16", flite, "en-us", man},

    {"af_heart", kokoro, "en-us", woman, 197}, {"af_kore", kokoro, "en-us", woman, 146},
    {"af_bella", kokoro, "en-us", woman, 195}, {"af_aoede", kokoro, "en-us", woman, 177},
    {"af_sarah", kokoro, "en-us", woman, 190}, {"af_nova", kokoro, "en-us", woman, 154},
    {"af_alloy", kokoro, "en-us", woman, 140}, {"af_sky", kokoro, "en-us", woman, 160},
    {"af_jessica", kokoro, "en-us", woman, 204}, {"af_river", kokoro, "en-us", woman, 175},
    {"af_nicole", kokoro, "en-us", woman, 147, 1.3F}, {"am_michael", kokoro, "en-us", man, 112, 1.1F},
    {"am_fenrir", kokoro, "en-us", man, 132}, {"am_puck", kokoro, "en-us", man, 109},
    {"am_onyx", kokoro, "en-us", man, 86}, {"am_eric", kokoro, "en-us", man, 149},
    {"am_echo", kokoro, "en-us", man, 103}, {"am_liam", kokoro, "en-us", man, 114},
    {"am_adam", kokoro, "en-us", man, 114}, {"am_santa", kokoro, "en-us", man, 150, 1.1F, true},
    {"bf_emma", kokoro, "en-gb", woman, 182}, {"bf_isabella", kokoro, "en-gb", woman, 205},
    {"bf_alice", kokoro, "en-gb", woman, 205}, {"bf_lily", kokoro, "en-gb", woman, 180},
    {"bm_fable", kokoro, "en-gb", man, 116}, {"bm_george", kokoro, "en-gb", man, 139, 1.1F},
    {"bm_lewis", kokoro, "en-gb", man, 102, 1.1F}, {"bm_daniel", kokoro, "en-gb", man, 122},
    {"ef_dora", kokoro, "es", woman, 167}, {"em_alex", kokoro, "es", man, 128},
    {"em_santa", kokoro, "es", man, 126, 1, true}, {"ff_siwis", kokoro, "fr", woman, 206},
    {"hf_alpha", kokoro, "hi", woman, 209}, {"hf_beta", kokoro, "hi", woman, 180},
    {"hm_omega", kokoro, "hi", man, 126}, {"hm_psi", kokoro, "hi", man, 130},
    {"if_sara", kokoro, "it", woman, 215}, {"im_nicola", kokoro, "it", man, 96},
    {"pf_dora", kokoro, "pt-br", woman, 175}, {"pm_alex", kokoro, "pt-br", man, 129},
    {"pm_santa", kokoro, "pt-br", man, 134, 1, true},

    {"cs_CZ-kasandra-medium", piper, "cs", woman}, {"cs_CZ-jirka-medium", piper, "cs", man},
    {"de_DE-kerstin-medium", piper, "de", woman}, {"de_DE-thorsten-medium", piper, "de", man},
    {"hu_HU-anna-medium", piper, "hu", woman}, {"hu_HU-imre-medium", piper, "hu", man},
    {"is_IS-salka-medium", piper, "is", woman}, {"is_IS-steinn-medium", piper, "is", man},
    {"nl_BE-nathalie-medium", piper, "nl", woman}, {"nl_NL-pim-medium", piper, "nl", man},
    {"pl_PL-gosia-medium", piper, "pl", woman}, {"pl_PL-darkman-medium", piper, "pl", man},
    {"ru_RU-irina-medium", piper, "ru", woman}, {"ru_RU-dmitri-medium", piper, "ru", man},
    {"en_US-ljspeech-medium", piper, "en-us", woman}, {"en_US-john-medium", piper, "en-us", man},
  });
  // clang-format on
}();

}  // namespace

std::span<const NamedSpeaker> named_speakers() { return speaker_table; }

const NamedSpeaker* find_speaker(std::string_view name) {
  const auto found = std::ranges::find(speaker_table, lower_case(name),
                                       [](const NamedSpeaker& speaker) { return lower_case(speaker.name); });
  return found == speaker_table.end() ? nullptr : &*found;
}

bool kokoro_speaks(std::string_view language) {
  return std::ranges::any_of(speaker_table, [&](const NamedSpeaker& speaker) {
    return speaker.engine == VoiceEngine::kokoro &&
           without_region(speaker.language) == without_region(language);
  });
}

}  // namespace troupe
