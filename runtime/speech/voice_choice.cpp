#include "runtime/speech/voice_choice.h"

#include <fmt/core.h>
#include <algorithm>
#include <cstdlib>

#include "runtime/base/text.h"

namespace troupe {
namespace {

Error unknown_voice(std::string_view typed, const InstalledVoices& installed) {
  std::vector<std::string> names(voice_kind_names.begin(), voice_kind_names.end());
  for (const VoiceEntry& entry : list_voices(installed)) names.push_back(entry.name);
  for (const Language& language : all_languages()) {
    for (const std::string_view kind : voice_kind_names)
      names.push_back(fmt::format("{}+{}", language.tag, kind));
  }
  const std::optional<std::string> nearest = nearest_name(typed, names);
  return {fmt::format(
      "there is no voice '{}'; {}", excerpt(typed),
      nearest ? fmt::format("did you mean '{}'?", *nearest) : "'troupe list voices' shows them all")};
}

Error unknown_language(std::string_view typed) {
  std::vector<std::string> spellings = {"en", "English"};  // Each tag, then its name.
  for (const Language& language : all_languages()) {
    spellings.emplace_back(language.tag);
    spellings.emplace_back(language.name);
  }
  std::string hint = "write a tag such as de or pt-BR; 'troupe list voices' shows them all";
  if (const std::optional<std::string> nearest = nearest_name(typed, spellings)) {
    const auto tag =
        static_cast<std::size_t>(std::ranges::find(spellings, *nearest) - spellings.begin()) / 2 * 2;
    hint = fmt::format("did you mean '{}' ({})?", spellings[tag], spellings[tag + 1]);
  }
  return {fmt::format("no voice speaks the language '{}'; {}", excerpt(typed), hint)};
}

VoiceShade shade_of_rank(std::size_t rank) {
  return static_cast<VoiceShade>(rank % index_of(VoiceShade::elder));
}

Voice basic_voice(const Language& language, VoicePart part) {
  if (language.tag != "en-us")
    return {.language = &language, .kind = part.kind, .shade = shade_of_rank(part.rank)};
  if (part.kind != VoiceKind::man)
    return {VoiceEngine::flite, "slt", &language, part.kind, shade_of_rank(part.rank)};
  // Of Flite's men, two sound natural.
  return {VoiceEngine::flite, part.rank % 2 == 0 ? "rms" : "awb", &language, part.kind,
          shade_of_rank(part.rank / 2)};
}

/// No model has these accents, which are what their authors ask for.
bool is_basic_accent(const Language& language) {
  return language.tag == "en-gb-scotland" || language.tag == "en-029";
}

/// The speakers of an engine who can take the part, the most fitting first. Any of Kokoro's can speak each of
/// its languages, so that a cast does not run out of them.
std::vector<const NamedSpeaker*> speakers_for(VoiceEngine engine, const Language& language, VoicePart part) {
  const auto is_native = [&](const NamedSpeaker& speaker) {
    return without_region(speaker.language) == without_region(language.tag);
  };
  const VoiceKind kind = part.kind == VoiceKind::child ? VoiceKind::woman : part.kind;
  const bool lends = engine == VoiceEngine::kokoro && kokoro_speaks(language.tag);
  std::vector<const NamedSpeaker*> speakers;
  for (const NamedSpeaker& speaker : named_speakers()) {
    if (speaker.engine == engine && speaker.kind == kind && (lends || is_native(speaker)) &&
        !is_basic_accent(language))
      speakers.push_back(&speaker);
  }
  std::ranges::stable_sort(speakers, {}, [&](const NamedSpeaker* speaker) {
    return std::tuple(speaker->is_elderly && !part.is_elderly, !is_native(*speaker),
                      speaker->language != language.tag, !speaker->is_elderly);
  });
  return speakers;
}

std::optional<Voice> natural_voice(const Language& language, VoicePart part,
                                   const InstalledVoices& installed) {
  for (const VoiceEngine engine : {VoiceEngine::kokoro, VoiceEngine::piper}) {
    std::vector<const NamedSpeaker*> speakers = speakers_for(engine, language, part);
    std::erase_if(speakers,
                  [&](const NamedSpeaker* speaker) { return !installed.has(engine, speaker->name); });
    if (speakers.empty()) continue;
    VoiceShade shade = shade_of_rank(part.rank / speakers.size());
    if (shade == VoiceShade::plain && part.is_elderly && part.kind != VoiceKind::child)
      shade = VoiceShade::elder;
    return Voice{engine, std::string(speakers[part.rank % speakers.size()]->name), &language, part.kind,
                 shade};
  }
  return std::nullopt;
}

Result<Voice> named_voice(std::string_view typed, VoiceKind kind, const InstalledVoices& installed) {
  std::string name(typed);
  const std::size_t stem = std::min(name.find_first_of("+#"), name.size());
  // A user's file cannot take the name of a voice that scripts already use.
  const std::optional<Voice> own = find_voice(name.substr(0, stem));
  const PiperModel* model =
      !own || own->engine == VoiceEngine::piper ? installed.piper_model(name.substr(0, stem)) : nullptr;
  if (model != nullptr) name.replace(0, stem, model->name);
  const std::optional<Voice> voice = find_voice(name, kind);
  if (!voice) return unknown_voice(typed, installed);
  if (!installed.has(voice->engine, voice->speaker)) return missing_voice(*voice);
  return *voice;
}

std::string description_of(const Voice& voice, std::string_view licence) {
  const NamedSpeaker* named = find_speaker(voice.speaker);
  const std::string who = named == nullptr    ? ""
                          : named->is_elderly ? ", an old man"
                                              : fmt::format(", a {}", voice_kind_names[voice.kind]);
  return fmt::format("{}{} ({}; {})", voice.language->name, who, voice_engines[voice.engine].name,
                     licence.empty() ? "licence unknown" : licence);
}

}  // namespace

Result<VoiceSettings> voice_settings_of_user(std::optional<DefaultVoices> chosen) {
  const char* named = std::getenv("TROUPE_VOICES");
  if (!chosen)
    chosen = named == nullptr || *named == '\0' ? DefaultVoices::natural
                                                : find_name(default_voices_names, lower_case(trim(named)));
  if (!chosen)
    return usage_error(fmt::format("TROUPE_VOICES is '{}', but must be natural or basic", excerpt(named)));
  return VoiceSettings{*chosen, InstalledVoices(default_models_folder())};
}

bool is_voice_kind(std::string_view voice) {
  return find_name(voice_kind_names, lower_case(trim(voice))).has_value();
}

Result<std::string> choose_voice(std::string_view voice, std::string_view language, VoicePart part,
                                 const VoiceSettings& settings) {
  voice = trim(voice);
  language = trim(language);
  const Language* wanted = find_language(language.empty() ? "en" : language);
  if (wanted == nullptr) return unknown_language(language);
  if (voice.empty() || is_voice_kind(voice)) {
    part.kind = find_name(voice_kind_names, lower_case(voice)).value_or(part.kind);
    const std::optional<Voice> natural = settings.defaults == DefaultVoices::natural
                                             ? natural_voice(*wanted, part, settings.installed)
                                             : std::nullopt;
    return natural.value_or(basic_voice(*wanted, part)).name();
  }
  Result<Voice> named = named_voice(voice, part.kind, settings.installed);
  if (!named) return named.error();
  if (language.empty() || without_region(named->language->tag) == without_region(wanted->tag))
    return named->name();
  if (named->engine != VoiceEngine::kokoro || !kokoro_speaks(wanted->tag)) {
    return Error{fmt::format("the voice '{}' speaks {}, not {}; leave out the voice, and lang chooses one",
                             excerpt(voice), named->language->name, wanted->name)};
  }
  named->language = wanted;
  return named->name();
}

void report_stand_in(std::string_view chosen, const VoiceSettings& settings) {
  const std::optional<Voice> voice = find_voice(chosen);
  if (!voice || voice->is_natural() || settings.defaults == DefaultVoices::basic || !settings.on_stand_in)
    return;
  const Language& language = voice->engine == VoiceEngine::flite ? *find_language("en") : *voice->language;
  const bool is_kokoros = !speakers_for(VoiceEngine::kokoro, language, {voice->kind}).empty();
  if (!is_kokoros && speakers_for(VoiceEngine::piper, language, {voice->kind}).empty()) return;
  settings.on_stand_in(fmt::format("a basic voice speaks {}; 'troupe voices install{}' fetches natural ones",
                                   language.name,
                                   is_kokoros ? "" : fmt::format(" {}", without_region(language.tag))));
}

std::string identity_of_voice(std::string_view name) {
  const std::optional<Voice> voice = find_voice(name);
  return voice && voice->engine == VoiceEngine::kokoro ? voice->speaker : std::string(name);
}

std::string basic_voice_like(std::string_view name) {
  const std::optional<Voice> voice = find_voice(name);
  return voice && voice->is_natural() ? basic_voice(*voice->language, {voice->kind}).name()
                                      : std::string(name);
}

std::vector<VoiceEntry> list_voices(const InstalledVoices& installed) {
  std::vector<VoiceEntry> entries;
  const auto add = [&](std::string_view name, std::string_view licence) {
    const std::optional<Voice> voice = find_voice(name);
    if (voice && installed.has(voice->engine, voice->speaker))
      entries.push_back({std::string(name), description_of(*voice, licence)});
  };
  for (const NamedSpeaker& speaker : named_speakers()) {
    if (speaker.engine == VoiceEngine::kokoro) add(speaker.name, "Apache-2.0");
  }
  for (const PiperModel& model : installed.piper_models()) add(model.name, model.licence);
  for (const std::string_view name : {"slt", "rms", "slt+child", "awb", "kal16"}) add(name, "BSD-like");
  for (const Language& language : all_languages()) {
    entries.push_back({std::string(language.tag),
                       fmt::format("{}; add +woman, +man or +child (eSpeak NG; GPL-3.0)", language.name)});
  }
  return entries;
}

}  // namespace troupe
