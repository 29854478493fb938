#include "runtime/reading/languages.h"

#include <unicode/uchar.h>
#include <unicode/uscript.h>
#include <algorithm>
#include <array>
#include <string>

#include "runtime/base/text.h"

namespace troupe {
namespace {

constexpr auto script_alphabets = [] {
  using enum Alphabet;
  // clang-format off
  return std::to_array<std::pair<UScriptCode, Alphabet>>({
    {USCRIPT_LATIN, latin}, {USCRIPT_GREEK, greek}, {USCRIPT_CYRILLIC, cyrillic}, {USCRIPT_ARMENIAN, armenian},
    {USCRIPT_HEBREW, hebrew}, {USCRIPT_ARABIC, arabic}, {USCRIPT_DEVANAGARI, devanagari},
    {USCRIPT_BENGALI, bengali}, {USCRIPT_GURMUKHI, gurmukhi}, {USCRIPT_GUJARATI, gujarati}, {USCRIPT_ORIYA, oriya},
    {USCRIPT_TAMIL, tamil}, {USCRIPT_TELUGU, telugu}, {USCRIPT_KANNADA, kannada}, {USCRIPT_MALAYALAM, malayalam},
    {USCRIPT_SINHALA, sinhala}, {USCRIPT_THAI, thai}, {USCRIPT_MYANMAR, myanmar}, {USCRIPT_GEORGIAN, georgian},
    {USCRIPT_HANGUL, hangul}, {USCRIPT_ETHIOPIC, ethiopic}, {USCRIPT_HIRAGANA, japanese},
    {USCRIPT_KATAKANA, japanese}, {USCRIPT_HAN, han},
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
  const auto character = static_cast<UChar32>(code_point);
  if ((U_GET_GC_MASK(character) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_NL_MASK)) == 0) return Alphabet::other;
  if (ublock_getCode(character) == UBLOCK_COMBINING_DIACRITICAL_MARKS) return Alphabet::latin;
  // Script extensions place what several scripts share, such as Arabic vowels and the kana's length mark.
  for (const auto& [script, alphabet] : script_alphabets) {
    if (uscript_hasScript(character, script)) return alphabet;
  }
  return Alphabet::other;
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
