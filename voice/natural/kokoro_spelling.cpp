#include "voice/natural/kokoro_spelling.h"

#include "runtime/base/unicode.h"

namespace troupe {
namespace {

using Respelling = std::pair<std::u32string_view, std::u32string_view>;

// clang-format off
/// A diphthong or an affricate is one character.
constexpr auto joined_sounds = std::to_array<Respelling>({
    {U"aɪ", U"I"}, {U"aʊ", U"W"}, {U"eɪ", U"A"}, {U"ɔɪ", U"Y"}, {U"oʊ", U"O"}, {U"əʊ", U"Q"},
    {U"dʒ", U"ʤ"}, {U"tʃ", U"ʧ"}, {U"dz", U"ʣ"}, {U"ts", U"ʦ"}, {U"ss", U"S"},
});

constexpr auto english_sounds = std::to_array<Respelling>({
    {U"eə", U"ɛː"}, {U"e", U"A"}, {U"o", U"ɔ"}, {U"əl", U"ᵊl"}, {U"n\u0329", U"ᵊn"}, {U"ɚ", U"əɹ"}, {U"r", U"ɹ"},
    {U"x", U"k"}, {U"ç", U"k"}, {U"ɬ", U"l"}, {U"ʲ", U""}, {U"\u0303", U""}, {U"ɾ", U"T"}, {U"ʔ", U"t"},
});

constexpr auto american_sounds = std::to_array<Respelling>({{U"ɜːɹ", U"ɜɹ"}, {U"ɜː", U"ɜɹ"}, {U"ɪə", U"iə"}, {U"ː", U""}});
constexpr auto british_sounds = std::to_array<Respelling>({{U"iə", U"ɪə"}, {U"æ", U"a"}});
// clang-format on

void respell(std::u32string& text, std::span<const Respelling> rules) {
  for (const auto& [from, to] : rules) {
    if (const std::size_t at = text.find(from); at != std::u32string::npos) text.replace(at, from.size(), to);
  }
}

}  // namespace

std::u32string kokoro_spelling(const Phoneme& phoneme, const Language& language) {
  std::u32string text = code_points_of(phoneme.ipa);
  respell(text, joined_sounds);
  if (without_region(language.tag) != "en") return text;
  // It has always seen the word "I" with a stress mark, and swallows one that has none.
  if (text == U"I" && phoneme.stress.empty()) return U"ˌI";
  respell(text, english_sounds);
  respell(text, language.tag == "en-us" ? std::span<const Respelling>(american_sounds) : british_sounds);
  return text;
}

}  // namespace troupe
