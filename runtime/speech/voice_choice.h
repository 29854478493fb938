#pragma once

#include <functional>
#include <string>
#include <vector>

#include "runtime/speech/installed_voices.h"

namespace troupe {

/// Which voices actors get when they name none.
enum class DefaultVoices : std::uint8_t { natural, basic };
inline constexpr EnumNames<DefaultVoices, 2> default_voices_names = {{"natural", "basic"}};

/// The voices that there are to choose from.
struct VoiceSettings {
  DefaultVoices defaults = DefaultVoices::basic;
  InstalledVoices installed;

  /// Is told, perhaps often and on any thread, where a basic voice stands in for one that could be installed.
  std::function<void(const std::string& advice)> on_stand_in;
};

/// By `$TROUPE_VOICES`, unless `chosen` is given, and with the models in `default_models_folder`.
Result<VoiceSettings> voice_settings_of_user(std::optional<DefaultVoices> chosen = std::nullopt);

/// Whom a voice is to suit.
struct VoicePart {
  VoiceKind kind = VoiceKind::woman;
  std::size_t rank = 0;  ///< Ranks from 0 give different voices, until those run out and come round again.
  bool is_elderly = false;
};

inline constexpr std::size_t most_distinct_voices = 8;

/// The voice for an author's `voice` and `lang`, in any letter case; either may be empty. With no `voice`,
/// one that suits the part and speaks the language (English by default). Starts no process.
Result<std::string> choose_voice(std::string_view voice, std::string_view language, VoicePart part,
                                 const VoiceSettings& settings = {});

/// Tells `on_stand_in` if `chosen`, which no author named, is basic only because no natural voice is
/// installed.
void report_stand_in(std::string_view chosen, const VoiceSettings& settings);

/// The same for two voices that a hearer would take for one person's.
std::string identity_of_voice(std::string_view name);

/// A basic voice of the same language and kind.
std::string basic_voice_like(std::string_view name);

/// Whether an author's `voice` asks only for a woman's, a man's or a child's.
bool is_voice_kind(std::string_view voice);

struct VoiceEntry {
  std::string name;
  std::string description;
};

/// The voices that `choose_voice` accepts by name, for `troupe list`.
std::vector<VoiceEntry> list_voices(const InstalledVoices& installed = {});

}  // namespace troupe
