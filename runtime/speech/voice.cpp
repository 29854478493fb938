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

struct FliteVoice {
  std::string_view name;
  std::string_view flite_name;
  VoiceKind kind;
  std::string_view description;

  Voice voice() const { return {.flite_name = flite_name, .kind = kind}; }
};

constexpr auto flite_voices = std::to_array<FliteVoice>({
    {"slt", "slt", VoiceKind::woman, "American English, a woman (Flite)"},
    {"rms", "rms", VoiceKind::man, "American English, a man (Flite)"},
    {"slt+child", "slt", VoiceKind::child, "American English, a child (Flite)"},
    {"awb", "awb", VoiceKind::man, "Scottish English, a man (Flite)"},
    {"kal16", "kal16", VoiceKind::man, "American English, a man, from diphones (Flite)"},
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
  for (const FliteVoice& flite : flite_voices) {
    if (flite.name == name) return Voice{flite.flite_name, nullptr, flite.kind, shade};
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
  return {kind != VoiceKind::man ? "slt"
          : rank % 2 == 0        ? "rms"
                                 : "awb",
          nullptr, kind, rank / speakers % voice_shades.size()};
}

std::string_view without_region(std::string_view tag) { return tag.substr(0, tag.find('-')); }

}  // namespace

std::string Voice::name() const {
  const std::string_view suffix = voice_shades[shade].suffix;
  if (language == nullptr && kind != VoiceKind::child) return fmt::format("{}{}", flite_name, suffix);
  return fmt::format("{}+{}{}", language != nullptr ? language->tag : flite_name, voice_kind_names[kind],
                     suffix);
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
  if (!language.empty() &&
      without_region(spoken != nullptr ? spoken->tag : "en") != without_region(wanted->tag)) {
    return Error{fmt::format("the voice '{}' speaks {}, not {}; leave out the voice, and lang chooses one",
                             excerpt(voice), spoken != nullptr ? spoken->name : "English", wanted->name)};
  }
  return named->name();
}

std::vector<VoiceEntry> list_voices() {
  std::vector<VoiceEntry> entries;
  entries.reserve(flite_voices.size() + all_languages().size());
  for (const FliteVoice& flite : flite_voices) {
    entries.push_back({std::string(flite.name), std::string(flite.description)});
  }
  for (const Language& language : all_languages()) {
    entries.push_back({std::string(language.tag),
                       fmt::format("{}; add +woman, +man or +child (eSpeak NG)", language.name)});
  }
  return entries;
}

}  // namespace troupe
