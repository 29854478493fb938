#include "runtime/reading/languages.h"

#include <algorithm>
#include <array>
#include <string>

#include "runtime/base/text.h"

namespace troupe {
namespace {

struct AlphabetRange {
  char32_t first;
  char32_t last;
  Alphabet alphabet;
};

constexpr auto alphabet_ranges = [] {
  using enum Alphabet;
  // clang-format off
  return std::to_array<AlphabetRange>({
    {0x41, 0x5A, latin}, {0x61, 0x7A, latin}, {0xAA, 0xAA, latin}, {0xBA, 0xBA, latin}, {0xC0, 0xD6, latin},
    {0xD8, 0xF6, latin}, {0xF8, 0x36F, latin}, {0x370, 0x3FF, greek}, {0x400, 0x52F, cyrillic},
    {0x530, 0x58F, armenian}, {0x590, 0x5FF, hebrew}, {0x600, 0x6FF, arabic}, {0x750, 0x77F, arabic},
    {0x900, 0x97F, devanagari}, {0x980, 0x9FF, bengali}, {0xA00, 0xA7F, gurmukhi}, {0xA80, 0xAFF, gujarati},
    {0xB00, 0xB7F, oriya}, {0xB80, 0xBFF, tamil}, {0xC00, 0xC7F, telugu}, {0xC80, 0xCFF, kannada},
    {0xD00, 0xD7F, malayalam}, {0xD80, 0xDFF, sinhala}, {0xE00, 0xE7F, thai}, {0x1000, 0x109F, myanmar},
    {0x10A0, 0x10FF, georgian}, {0x1100, 0x11FF, hangul}, {0x1200, 0x139F, ethiopic}, {0x1E00, 0x1EFF, latin},
    {0x1F00, 0x1FFF, greek}, {0x3040, 0x30FF, japanese}, {0x3130, 0x318F, hangul}, {0x3400, 0x4DBF, han},
    {0x4E00, 0x9FFF, han}, {0xAC00, 0xD7A3, hangul},
  });
  // clang-format on
}();

// eSpeak NG's plain Mandarin voice reads tone numbers aloud in English, so `zh` takes the pinyin one.
constexpr auto language_table = [] {
  using enum Alphabet;
  // clang-format off
  return std::to_array<Language>({
    {"af", "Afrikaans"}, {"am", "Amharic", ethiopic}, {"an", "Aragonese"}, {"ar", "Arabic", arabic},
    {"as", "Assamese", bengali}, {"az", "Azerbaijani"}, {"ba", "Bashkir", cyrillic},
    {"be", "Belarusian", cyrillic}, {"bg", "Bulgarian", cyrillic}, {"bn", "Bengali", bengali},
    {"bs", "Bosnian", cyrillic}, {"ca", "Catalan"}, {"cs", "Czech"}, {"cy", "Welsh"}, {"da", "Danish"},
    {"de", "German"}, {"el", "Greek", greek}, {"en-029", "Caribbean English"},
    {"en-gb", "British English", latin, "en"}, {"en-gb-scotland", "Scottish English"},
    {"en-us", "American English"}, {"eo", "Esperanto"}, {"es", "Spanish"},
    {"es-419", "Latin American Spanish"}, {"et", "Estonian"}, {"eu", "Basque"}, {"fa", "Persian", arabic},
    {"fi", "Finnish"}, {"fr", "French"}, {"fr-be", "Belgian French"}, {"fr-ch", "Swiss French"},
    {"ga", "Irish"}, {"gd", "Scottish Gaelic"}, {"gn", "Guarani"}, {"grc", "Ancient Greek", greek},
    {"gu", "Gujarati", gujarati}, {"haw", "Hawaiian"}, {"he", "Hebrew", hebrew}, {"hi", "Hindi", devanagari},
    {"hr", "Croatian"}, {"ht", "Haitian Creole"}, {"hu", "Hungarian"}, {"hy", "Armenian", armenian},
    {"ia", "Interlingua"}, {"id", "Indonesian"}, {"is", "Icelandic"}, {"it", "Italian"},
    {"ja", "Japanese", japanese}, {"ka", "Georgian", georgian}, {"kk", "Kazakh", cyrillic},
    {"kl", "Greenlandic"}, {"kn", "Kannada", kannada}, {"ko", "Korean", hangul},
    {"kok", "Konkani", devanagari}, {"ku", "Kurdish"}, {"ky", "Kyrgyz", cyrillic}, {"la", "Latin"},
    {"lb", "Luxembourgish"}, {"lt", "Lithuanian"}, {"lv", "Latvian"}, {"mi", "Maori"},
    {"mk", "Macedonian", cyrillic}, {"ml", "Malayalam", malayalam}, {"mr", "Marathi", devanagari},
    {"ms", "Malay"}, {"mt", "Maltese"}, {"my", "Burmese", myanmar}, {"nb", "Norwegian"},
    {"ne", "Nepali", devanagari}, {"nl", "Dutch"}, {"om", "Oromo"}, {"or", "Odia", oriya},
    {"pa", "Punjabi", gurmukhi}, {"pap", "Papiamento"}, {"pl", "Polish"}, {"pt", "Portuguese"},
    {"pt-br", "Brazilian Portuguese"}, {"qu", "Quechua"}, {"ro", "Romanian"}, {"ru", "Russian", cyrillic},
    {"sd", "Sindhi", arabic}, {"si", "Sinhala", sinhala}, {"sk", "Slovak"}, {"sl", "Slovenian"},
    {"sq", "Albanian"}, {"sr", "Serbian", cyrillic}, {"sv", "Swedish"}, {"sw", "Swahili"},
    {"ta", "Tamil", tamil}, {"te", "Telugu", telugu}, {"th", "Thai", thai}, {"tk", "Turkmen"},
    {"tn", "Setswana"}, {"tr", "Turkish"}, {"tt", "Tatar", cyrillic}, {"ug", "Uyghur", arabic},
    {"uk", "Ukrainian", cyrillic}, {"ur", "Urdu", arabic}, {"uz", "Uzbek", cyrillic}, {"vi", "Vietnamese"},
    {"yue", "Cantonese", han}, {"zh", "Mandarin Chinese", han, "cmn-latn-pinyin"},
  });
  // clang-format on
}();

/// Tags that are nearer to another entry than to the one that dropping their region would give.
constexpr auto tag_aliases = std::to_array<std::pair<std::string_view, std::string_view>>({
    // clang-format off
    {"en", "en-us"}, {"en-uk", "en-gb"}, {"no", "nb"}, {"cmn", "zh"}, {"zh-hk", "yue"}, {"zh-yue", "yue"},
    {"es-ar", "es-419"}, {"es-cl", "es-419"}, {"es-co", "es-419"}, {"es-mx", "es-419"}, {"es-pe", "es-419"},
    {"es-us", "es-419"},
    // clang-format on
});

const Language* language_tagged(std::string_view tag) {
  for (const auto& [alias, meaning] : tag_aliases) {
    if (tag == alias) tag = meaning;
  }
  const auto found = std::ranges::find(language_table, tag, &Language::tag);
  return found == language_table.end() ? nullptr : &*found;
}

}  // namespace

Alphabet alphabet_of(char32_t code_point) {
  const auto range = std::ranges::lower_bound(alphabet_ranges, code_point, {}, &AlphabetRange::last);
  return range != alphabet_ranges.end() && range->first <= code_point ? range->alphabet : Alphabet::other;
}

std::span<const Language> all_languages() { return language_table; }

const Language* find_language(std::string_view tag) {
  std::string plain = lower_case(tag);
  std::ranges::replace(plain, '_', '-');
  const auto belongs = [](char c) { return c == '-' || is_digit(c) || (c >= 'a' && c <= 'z'); };
  if (!std::ranges::all_of(plain, belongs)) return nullptr;
  for (; language_tagged(plain) == nullptr; plain.erase(plain.rfind('-'))) {
    if (plain.find('-') == std::string::npos) return nullptr;
  }
  return language_tagged(plain);
}

const Language* language_written_in(Alphabet alphabet) {
  for (const std::string_view most_spoken : {"ru", "zh", "bn"}) {
    if (const Language* language = language_tagged(most_spoken); language->alphabet == alphabet)
      return language;
  }
  const auto found = std::ranges::find(language_table, alphabet, &Language::alphabet);
  return found == language_table.end() ? nullptr : &*found;
}

}  // namespace troupe
