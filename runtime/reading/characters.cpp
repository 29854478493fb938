#include "runtime/reading/characters.h"

#include <fmt/core.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/ustring.h>
#include <algorithm>
#include <array>

#include "runtime/base/unicode.h"

namespace troupe::reading {
namespace {

// clang-format off
constexpr auto typewriter_signs = std::to_array<std::pair<std::u32string_view, char32_t>>({
    {U"‘’‚‛′´ʼ`׳", '\''}, {U"“”„‟″«»‹›「」『』《》〈〉", '"'}, {U"‐‑־", '-'}, {U"‒", U'–'}, {U"―", U'—'},
    {U"、،٬፣၊՝", ','}, {U"。।॥۔։።။٫", '.'}, {U"؟፧", '?'}, {U"؛፤", ';'}, {U"٪", '%'}, {U"【〔", '('}, {U"】〕", ')'},
    {U"〜", '~'}, {U"∕", '/'}, {U"∗", '*'}, {U"˚", U'°'}, {U"∆", U'Δ'}, {U"・་፡", ' '},
});
// clang-format on

/// Their compatibility forms would say something else, or split a letter in two.
constexpr std::u32string_view kept_as_written = U"ªº…№⁰¹²³⁴⁵⁶⁷⁸⁹⁻ำຳ";

/// Sorting accents takes time that grows with the square of their number.
constexpr std::size_t longest_cluster = 16;

bool has_property(char32_t character, UProperty property) {
  return u_hasBinaryProperty(static_cast<UChar32>(character), property) != 0;
}

bool in_categories(char32_t character, std::uint32_t categories) {
  return (U_GET_GC_MASK(static_cast<UChar32>(character)) & categories) != 0;
}

/// Joiners are kept for now: they bind emoji, and shape the words of some scripts.
bool is_invisible(char32_t character) {
  if (character == 0x200C || character == 0x200D) return false;
  return has_property(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) ||
         in_categories(character, U_GC_CF_MASK) ||
         std::u32string_view(U"™®℠״ـ").find(character) != std::u32string_view::npos;
}

bool keeps_form(char32_t character) {
  if (character == U'‼' || character == U'⁉') return false;
  return kept_as_written.find(character) != std::u32string_view::npos ||
         has_property(character, UCHAR_EXTENDED_PICTOGRAPHIC) ||
         u_getIntPropertyValue(static_cast<UChar32>(character), UCHAR_DECOMPOSITION_TYPE) == U_DT_FRACTION;
}

char32_t typewriter_form(char32_t character) {
  if (character < 0x80 && character >= ' ' && character != '`') return character;
  if (has_property(character, UCHAR_WHITE_SPACE)) return ' ';
  if (in_categories(character, U_GC_ND_MASK))
    return U'0' + static_cast<char32_t>(u_charDigitValue(static_cast<UChar32>(character)));
  for (const auto& [forms, plain] : typewriter_signs) {
    if (forms.find(character) != std::u32string_view::npos) return plain;
  }
  return character;
}

const UNormalizer2* compatibility_normaliser() {
  UErrorCode status = U_ZERO_ERROR;
  return unorm2_getNFKCInstance(&status);
}

bool starts_cluster(char32_t character) {
  return character < 0x300 ||
         unorm2_hasBoundaryBefore(compatibility_normaliser(), static_cast<UChar32>(character));
}

}  // namespace

bool is_letter(char32_t character) { return in_categories(character, U_GC_L_MASK) || character == U'〇'; }
bool is_mark(char32_t character) { return in_categories(character, U_GC_MN_MASK | U_GC_MC_MASK); }
bool is_capital(char32_t character) { return in_categories(character, U_GC_LU_MASK); }
bool is_punctuation(char32_t character) { return in_categories(character, U_GC_P_MASK); }

std::u32string code_points(std::string_view utf8) {
  std::u32string characters;
  while (!utf8.empty()) characters += take_code_point(utf8).value_or(U'\uFFFD');
  return characters;
}

char32_t first_code_point(std::string_view utf8) {
  return utf8.empty() ? 0 : take_code_point(utf8).value_or(0);
}

std::string to_utf8(std::u32string_view characters) {
  std::string text;
  for (const char32_t character : characters) append_utf8(text, character);
  return text;
}

std::string folded(std::string_view utf8) {
  std::string text;
  while (!utf8.empty()) append_utf8(text, small_letter(take_code_point(utf8).value_or(U'\uFFFD')));
  return text;
}

std::u32string compatibility_form(std::u32string_view characters) {
  constexpr std::int32_t room = 512;
  const std::string text = to_utf8(characters);
  std::array<UChar, room> given{};
  std::array<UChar, room> normal{};
  std::array<char, room> bytes{};
  std::int32_t length = 0;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(given.data(), room, &length, text.data(), static_cast<std::int32_t>(text.size()), &status);
  length = unorm2_normalize(compatibility_normaliser(), given.data(), length, normal.data(), room, &status);
  u_strToUTF8(bytes.data(), room, &length, normal.data(), length, &status);
  if (U_FAILURE(status)) return std::u32string(characters);
  return code_points({bytes.data(), static_cast<std::size_t>(length)});
}

Error unspeakable(char32_t character, const Language& language) {
  const std::string number = fmt::format("U+{:04X}", static_cast<std::uint32_t>(character));
  const std::string name = character < 0xA0 ? "the control character " + number
                                            : fmt::format("'{}' ({})", to_utf8({&character, 1}), number);
  const Alphabet alphabet = alphabet_of(character);
  std::string hint = "remove it or write it as a word, or choose the text's language with lang";
  if (alphabet == Alphabet::han && language.alphabet == Alphabet::japanese) {
    hint = "with lang=\"ja\", write kanji in kana";
  } else if (const Language* likely = language_written_in(alphabet); likely && alphabet != Alphabet::latin) {
    hint = fmt::format("choose the text's language, such as lang=\"{}\" for {}", likely->tag, likely->name);
  }
  return {fmt::format("a voice for {} cannot speak {}; {}", language.name, name, hint)};
}

Result<std::vector<Character>> plain_characters(std::string_view run, std::size_t offset,
                                                const Language& language) {
  std::vector<Character> characters;
  characters.reserve(run.size());
  std::u32string cluster;  // A character with the accents that follow it.
  TextRange written;
  const auto add_cluster = [&] {
    if (cluster.empty()) return;
    const char32_t first = cluster[0];
    if ((cluster.size() > 1 || cluster[0] >= 0x80) && !keeps_form(cluster[0]))
      cluster = compatibility_form(cluster);
    for (const char32_t character : cluster) characters.push_back({typewriter_form(character), written});
    // Wide punctuation holds its own space, so it never separates thousands.
    if (std::u32string_view(U"，、。").find(first) != std::u32string_view::npos)
      characters.push_back({' ', written});
    cluster.clear();
  };
  for (std::string_view rest = run; !rest.empty();) {
    const std::size_t start = offset + run.size() - rest.size();
    const std::optional<char32_t> taken = take_code_point(rest);
    if (!taken) return Error{"the text to speak is not valid UTF-8"};
    const char32_t character = typewriter_form(*taken);
    if (in_categories(character, U_GC_CC_MASK)) return unspeakable(character, language);
    if (character >= 0x80 && is_invisible(character)) continue;
    if (starts_cluster(character) || cluster.size() == longest_cluster) add_cluster();
    if (cluster.empty()) written.offset = start;
    written.length = offset + run.size() - rest.size() - written.offset;
    cluster += *taken == U'、' || *taken == U'。' ? *taken : character;
  }
  add_cluster();
  return characters;
}

}  // namespace troupe::reading
