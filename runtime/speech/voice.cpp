#include "runtime/speech/voice.h"

#include "runtime/base/text.h"

namespace troupe {
namespace {

constexpr EnumArray<VoiceShade, double, 5> shade_playbacks = {{1, 0.9, 1.09, 0.82, 1}};

/// Piper's names begin with a language and a region, as `de_DE-` does.
const Language* language_of_piper_name(std::string_view name) {
  const std::string_view prefix = name.substr(0, name.find('-'));
  const bool fits = prefix.size() + 1 < name.size() && prefix.find('_') != std::string_view::npos;
  return fits ? find_language(prefix) : nullptr;
}

std::optional<Voice> plain_voice(std::string_view name, VoiceKind kind) {
  if (const NamedSpeaker* named = find_speaker(name))
    return Voice{named->engine, std::string(named->name), find_language(named->language), named->kind};
  if (const Language* language = language_of_piper_name(name))
    return Voice{VoiceEngine::piper, std::string(name), language};
  // A slip in one of Kokoro's names, such as af_haert, must not pass for Afrikaans with an unknown region.
  if (name.size() > 5 && name[2] == '_' && (name[1] == 'f' || name[1] == 'm')) return std::nullopt;
  if (const Language* language = find_language(name)) return Voice{.language = language, .kind = kind};
  return std::nullopt;
}

/// False if the voice takes no such suffix.
bool apply_suffix(const std::string& suffix, Voice& voice) {
  const std::optional<VoiceKind> kind = find_name(voice_kind_names, suffix);
  const std::optional<VoiceShade> shade = find_name(voice_shade_names, suffix);
  const Language* language = find_language(suffix);
  if (kind && (voice.speaker.empty() || (kind == VoiceKind::child && voice.kind == VoiceKind::woman))) {
    voice.kind = *kind;
  } else if (shade && !suffix.empty() && voice.shade == VoiceShade::plain) {
    voice.shade = *shade;
  } else if (language != nullptr && voice.engine == VoiceEngine::kokoro && kokoro_speaks(language->tag)) {
    voice.language = language;
  } else {
    return false;
  }
  return true;
}

}  // namespace

std::string Voice::name() const {
  std::string name(speaker.empty() ? language->tag : speaker);
  const auto add = [&](std::string_view suffix) { (name += '+') += suffix; };
  if (engine == VoiceEngine::kokoro && find_speaker(speaker)->language != language->tag) add(language->tag);
  if (speaker.empty() || kind == VoiceKind::child) add(voice_kind_names[kind]);
  if (shade != VoiceShade::plain) add(voice_shade_names[shade]);
  return name;
}

double Voice::playback() const { return shade_playbacks[shade]; }

std::optional<Voice> find_voice(std::string_view name, VoiceKind kind) {
  std::size_t plus = name.find('+');
  std::optional<Voice> voice = plain_voice(name.substr(0, plus), kind);
  while (voice && plus != std::string_view::npos) {
    name.remove_prefix(plus + 1);
    plus = name.find('+');
    if (!apply_suffix(lower_case(name.substr(0, plus)), *voice)) return std::nullopt;
  }
  return voice;
}

bool is_natural_voice(std::string_view name) {
  const std::optional<Voice> voice = find_voice(name);
  return voice && voice->is_natural();
}

}  // namespace troupe
