#include "runtime/speech/voice.h"

#include <fmt/core.h>
#include <algorithm>

#include "runtime/base/text.h"

namespace troupe {
namespace {

constexpr EnumNames<VoiceKind, 3> voice_kind_names = {{"woman", "man", "child"}};

struct VoiceShade {
  std::string_view suffix;
  double playback;
};

constexpr std::array<VoiceShade, 4> voice_shades = {
    {{"", 1}, {"+low", 0.9}, {"+high", 1.09}, {"+deep", 0.82}}};

struct NamedVoice {
  std::string_view name;
  VoiceEngine engine;
  std::string_view speaker;
  std::string_view language;
  VoiceKind kind;
  std::string_view description;
};

constexpr auto named_voices = std::to_array<NamedVoice>({
    {"slt", VoiceEngine::flite, "slt", "en-us", VoiceKind::woman, "American English, a woman"},
    {"rms", VoiceEngine::flite, "rms", "en-us", VoiceKind::man, "American English, a man"},
    {"slt+child", VoiceEngine::flite, "slt", "en-us", VoiceKind::child, "American English, a child"},
    {"awb", VoiceEngine::flite, "awb", "en-gb-scotland", VoiceKind::man, "Scottish English, a man"},
    {"kal16", VoiceEngine::flite, "kal16", "en-us", VoiceKind::man, "American English, a man, from diphones"},
});

Error unknown_voice(std::string_view typed) {
  std::vector<std::string> names(voice_kind_names.begin(), voice_kind_names.end());
  for (const VoiceEntry& entry : list_voices()) names.push_back(entry.name);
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

Result<Voice> voice_named(std::string_view typed, VoiceKind kind) {
  std::string name = lower_case(typed);
  std::size_t shade = voice_shades.size() - 1;
  while (!name.ends_with(voice_shades[shade].suffix)) --shade;
  name.resize(name.size() - voice_shades[shade].suffix.size());
  for (const NamedVoice& named : named_voices) {
    if (named.name == name)
      return Voice{named.engine, named.speaker, find_language(named.language), named.kind, shade};
  }
  const std::size_t plus = name.find('+');
  const Language* language = find_language(name.substr(0, plus));
  const std::optional<VoiceKind> variant =
      plus == std::string::npos ? kind : find_name(voice_kind_names, name.substr(plus + 1));
  if (language == nullptr || !variant) return unknown_voice(typed);
  return Voice{.language = language, .kind = *variant, .shade = shade};
}

Voice default_voice(const Language& language, VoiceKind kind, std::size_t rank) {
  if (language.tag != "en-us")
    return {.language = &language, .kind = kind, .shade = rank % voice_shades.size()};
  // Of Flite's men, two sound natural.
  const std::size_t speakers = kind == VoiceKind::man ? 2 : 1;
  const std::string_view man = rank % 2 == 0 ? "rms" : "awb";
  return {VoiceEngine::flite, kind == VoiceKind::man ? man : "slt", &language, kind,
          rank / speakers % voice_shades.size()};
}

std::string_view without_region(std::string_view tag) { return tag.substr(0, tag.find('-')); }

}  // namespace

std::string Voice::name() const {
  const std::string_view suffix = voice_shades[shade].suffix;
  if (!speaker.empty() && kind != VoiceKind::child) return fmt::format("{}{}", speaker, suffix);
  return fmt::format("{}+{}{}", speaker.empty() ? language->tag : speaker, voice_kind_names[kind], suffix);
}

double Voice::playback() const { return voice_shades[shade].playback; }

bool is_voice_kind(std::string_view voice) {
  return find_name(voice_kind_names, lower_case(trim(voice))).has_value();
}

Result<Voice> find_voice(std::string_view name) { return voice_named(name, VoiceKind::woman); }

Result<std::string> choose_voice(std::string_view voice, std::string_view language, VoiceKind kind,
                                 std::size_t rank) {
  voice = trim(voice);
  language = trim(language);
  const Language* wanted = find_language(language.empty() ? "en" : language);
  if (wanted == nullptr) return unknown_language(language);
  const std::optional<VoiceKind> only_kind =
      voice.empty() ? kind : find_name(voice_kind_names, lower_case(voice));
  if (only_kind) return default_voice(*wanted, *only_kind, rank).name();

  const Result<Voice> named = voice_named(voice, kind);
  if (!named) return named.error();
  const Language* spoken = named->language;
  if (!language.empty() && without_region(spoken->tag) != without_region(wanted->tag)) {
    return Error{fmt::format("the voice '{}' speaks {}, not {}; leave out the voice, and lang chooses one",
                             excerpt(voice), spoken->name, wanted->name)};
  }
  return named->name();
}

std::vector<VoiceEntry> list_voices() {
  std::vector<VoiceEntry> entries;
  entries.reserve(named_voices.size() + all_languages().size());
  for (const NamedVoice& named : named_voices) {
    entries.push_back({std::string(named.name),
                       fmt::format("{} ({})", named.description, voice_engines[named.engine].name)});
  }
  for (const Language& language : all_languages()) {
    entries.push_back({std::string(language.tag),
                       fmt::format("{}; add +woman, +man or +child (eSpeak NG)", language.name)});
  }
  return entries;
}

}  // namespace troupe
