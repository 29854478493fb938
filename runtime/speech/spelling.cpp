#include "runtime/speech/spelling.h"

#include <fmt/core.h>
#include <algorithm>
#include <array>

#include "runtime/base/text.h"
#include "runtime/base/unicode.h"

namespace troupe {
namespace {

// The letter under the accents of each code point, from U+00C0 and from U+1E00; a dot where there is none.
constexpr std::string_view latin_bases =
    "AAAAAA.CEEEEIIIIDNOOOOO.OUUUUY..aaaaaa.ceeeeiiiidnooooo.ouuuuy.yAaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGg"
    "GgGgHhHhIiIiIiIiIi..JjKkkLlLlLlLlLlNnNnNn...OoOoOo..RrRrRrSsSsSsSsTtTtTtUuUuUuUuUuUuWwYyYZzZzZzs"
    "...............A................Oo.............Uu............................AaIiOoUuUuUuUuUu.Aa"
    "Aa....GgKkOoOo..j...Gg..NnAa....AaAaEeEeIiIiOoOoRrRrUuUuSsTt..Hh......AaEeOoOoOoOoYy............";
constexpr std::string_view additional_latin_bases =
    "AaBbBbBbCcDdDdDdDdDdEeEeEeEeEeFfGgHhHhHhHhHhIiIiKkKkKkLlLlLlLlMmMmMmNnNnNnNnOoOoOoOoPpPpRrRrRrRr"
    "SsSsSsSsSsTtTtTtTtUuUuUuUuUuVvVvWwWwWwWwWwXxXxYyZzZzZzhtwy......AaAaAaAaAaAaAaAaAaAaAaAaEeEeEeEe"
    "EeEeEeEeIiIiOoOoOoOoOoOoOoOoOoOoOoOoUuUuUuUuUuUuUuYyYyYyYy......";

struct Respelling {
  std::u32string_view characters;
  std::string_view plain;
};

// clang-format off
/// Typography, which every voice takes in its typewriter form.
constexpr auto typewriter_forms = std::to_array<Respelling>({
    {U"‘’‚‛′´ʼ`", "'"}, {U"“”„‟″«»‹›「」『』《》", "\""}, {U"‐‑‒−", "-"}, {U"–—―•、،", ", "}, {U"…", "... "},
    {U"。", ". "}, {U"・", " "}, {U"ﬀ", "ff"}, {U"ﬁ", "fi"}, {U"ﬂ", "fl"}, {U"ﬃ", "ffi"}, {U"ﬄ", "ffl"},
    {U"¡¿™®\u00AD\u200B\u200E\u200F\u2060\uFE0F\uFEFF", ""},
    {U"\t\n\v\f\r\u0085\u00A0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200A\u2028\u2029\u202F\u3000", " "},
});

/// Flite reads only ASCII.
constexpr auto english_forms = std::to_array<Respelling>({
    {U"ß", "ss"}, {U"æÆ", "ae"}, {U"œŒ", "oe"}, {U"þÞ", "th"}, {U"ĳĲ", "ij"}, {U"ŋŊ", "ng"}, {U"ʻ\u200C\u200D", ""},
    {U"·", " "}, {U"°º", " degrees "}, {U"×", " times "}, {U"÷", " divided by "}, {U"±", " plus or minus "},
    {U"½", " one half "}, {U"¼", " one quarter "}, {U"¾", " three quarters "}, {U"²", " squared "},
    {U"³", " cubed "}, {U"©", " copyright "}, {U"§", " section "}, {U"¢", " cents "}, {U"µ", " micro "},
    {U"£", " pounds "}, {U"€", " euros "}, {U"¥", " yen "}, {U"₹", " rupees "}, {U"№", " number "},
});

/// Words that would be other words without their accents, as they sound.
constexpr auto english_loanwords = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"résumé", "rezza may"}, {"resumé", "rezza may"}, {"exposé", "expo zay"}, {"rosé", "row zay"},
    {"pâté", "pah tay"},
});
// clang-format on

constexpr std::u32string_view currency_signs = U"£€¥₹";

std::optional<std::string> respelt(std::span<const Respelling> forms, char32_t character) {
  for (const Respelling& form : forms) {
    if (form.characters.find(character) != std::u32string_view::npos) return std::string(form.plain);
  }
  return std::nullopt;
}

std::optional<std::string> without_accent(char32_t character) {
  if (character >= 0x300 && character <= 0x36F) return "";  // An accent that follows its letter.
  const std::string_view bases = character < 0x1E00 ? latin_bases : additional_latin_bases;
  const std::size_t index = character - (character < 0x1E00 ? 0xC0 : 0x1E00);
  if (index >= bases.size() || bases[index] == '.') return std::nullopt;
  return std::string(1, bases[index]);
}

bool espeak_reads(char32_t character, Alphabet own) {
  const Alphabet alphabet = alphabet_of(character);
  if (alphabet == Alphabet::latin || alphabet == own) return true;
  // The Indian scripts share Devanagari's full stops.
  const bool is_danda = character == 0x964 || character == 0x965;
  return is_danda || respelt(english_forms, character);
}

std::optional<std::string> spoken_form(char32_t character, const Voice& voice) {
  if (auto form = respelt(typewriter_forms, character)) return form;
  if (character >= U'！' && character <= U'～') {
    const char narrow = static_cast<char>(character - U'！' + U'!');
    return std::string(1, narrow) + (is_punctuation(narrow) ? " " : "");
  }
  if (character >= ' ' && character <= '~') return std::string(1, static_cast<char>(character));
  if (voice_engines[voice.engine].reads_only_ascii) {
    if (auto form = respelt(english_forms, character)) return form;
    return without_accent(character);
  }
  if (!espeak_reads(character, voice.language->alphabet)) return std::nullopt;
  std::string same;
  append_utf8(same, character);
  return same;
}

/// "£3" is read "3 pounds". Takes the amount off the front of `rest`.
std::string amount_of_money(std::string_view& rest, std::string unit) {
  std::string_view amount = rest.substr(0, rest.find_first_not_of("0123456789.,"));
  amount = amount.substr(0, amount.find_last_not_of(".,") + 1);
  rest.remove_prefix(amount.size());
  if (amount == "1" && unit.ends_with("s ")) unit.erase(unit.size() - 2, 1);
  return std::string(amount) + unit;
}

Error unspeakable(char32_t character, const Voice& voice) {
  std::string shown;
  append_utf8(shown, character);
  const std::string number = fmt::format("U+{:04X}", static_cast<std::uint32_t>(character));
  const std::string name =
      character < 0xA0 ? "the control character " + number : fmt::format("'{}' ({})", shown, number);
  const Alphabet alphabet = alphabet_of(character);
  std::string hint = "remove it or write it as a word, or choose the text's language with lang";
  if (alphabet == Alphabet::han && voice.language->alphabet == Alphabet::japanese) {
    hint = "with lang=\"ja\", write kanji in kana";
  } else if (const Language* language = language_written_in(alphabet);
             language && alphabet != Alphabet::latin) {
    hint =
        fmt::format("choose the text's language, such as lang=\"{}\" for {}", language->tag, language->name);
  }
  return {fmt::format("the voice '{}' cannot speak {}; {}", voice.name(), name, hint)};
}

}  // namespace

bool is_punctuation(char c) {
  return std::string_view(".,;:!?'\"()[]{}<>|^-").find(c) != std::string_view::npos;
}

Result<std::string> spell_for(const Voice& voice, std::string_view text) {
  const bool spells_out = voice_engines[voice.engine].reads_only_ascii;
  if (spells_out && (text == "<" || text == ">"))
    return std::string(text == "<" ? "less than" : "greater than");
  for (const auto& [written, sounded] : english_loanwords) {
    if (!spells_out || !lower_case(text).starts_with(written)) continue;
    const Result<std::string> ending = spell_for(voice, text.substr(written.size()));
    return ending ? std::string(sounded) + *ending : ending;
  }
  std::string spelling;
  while (!text.empty()) {
    const std::optional<char32_t> character = take_code_point(text);
    if (!character) return Error{"the text to speak is not valid UTF-8"};
    std::optional<std::string> form = spoken_form(*character, voice);
    if (!form) return unspeakable(*character, voice);
    if (!text.empty() && is_digit(text.front())) {
      const bool is_range = *character == U'–' && !spelling.empty() && is_digit(spelling.back());
      if (is_range) form = spells_out ? " to " : "-";
      if (spells_out && currency_signs.find(*character) != std::u32string_view::npos)
        form = amount_of_money(text, *form);
    }
    spelling += *form;
  }
  return spelling;
}

}  // namespace troupe
