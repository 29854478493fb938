#include "voice/espeak_language.h"

#include <espeak-ng/speak_lib.h>
#include <fmt/core.h>

#include "runtime/base/text.h"

/// eSpeak NG looks for a sound server even when it is to play nothing, which can stall, or reach the
/// network. This takes the place of the function that it calls to do so.
extern "C" void* create_audio_device_object(const char* /*device*/, const char* /*program*/,
                                            const char* /*description*/) {
  return nullptr;
}

namespace troupe {

Result<int> load_espeak_language(std::string_view name, std::string_view variant) {
  static const int rate = espeak_Initialize(
      AUDIO_OUTPUT_SYNCHRONOUS, 0, nullptr,
      espeakINITIALIZE_PHONEME_EVENTS | espeakINITIALIZE_PHONEME_IPA | espeakINITIALIZE_DONT_EXIT);
  if (rate <= 0 || espeak_SetVoiceByName(fmt::format("{}{}", name, variant).c_str()) != EE_OK)
    return machine_error(
        fmt::format("eSpeak NG has no data for '{}'; install espeak-ng-data", excerpt(name)));
  return rate;
}

}  // namespace troupe
