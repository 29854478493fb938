#include "runtime/speech/phone_alphabets.h"

#include <algorithm>

#include "runtime/base/text.h"
#include "runtime/base/unicode.h"

namespace troupe {
namespace {

/// Kaldi adds the place in the word after an underscore, and X-SAMPA its diacritics.
std::string_view without_suffix(std::string_view label) { return label.substr(0, label.find('_', 1)); }

std::optional<std::string> read_arpabet(std::string_view label) {
  // TIMIT's finer phones, and its closures of stops.
  constexpr auto variants = std::to_array<std::pair<std::string_view, std::string_view>>({{"bcl", "b"},
                                                                                          {"dcl", "d"},
                                                                                          {"gcl", "g"},
                                                                                          {"pcl", "p"},
                                                                                          {"tcl", "t"},
                                                                                          {"kcl", "k"},
                                                                                          {"ux", "uw"},
                                                                                          {"eng", "ng"},
                                                                                          {"ax-h", "ax"},
                                                                                          {"wh", "w"},
                                                                                          {"hv", "hh"},
                                                                                          {"h", "hh"},
                                                                                          {"q", "hh"}});
  std::string name = lower_case(without_suffix(label));
  if (name.size() > 1 && name.back() >= '0' && name.back() <= '2') name.pop_back();  // Stress.
  for (const auto& [variant, plain] : variants) {
    if (name == variant) name = plain;
  }
  const bool known = name == "hh" || (name.find(' ') == std::string::npos &&
                                      !visemes_of_phone(name, PhoneSet::arpabet).empty());
  return known ? std::optional(name) : std::nullopt;
}

/// Marks of length, stress, tone and manner.
bool is_ipa_mark(char32_t character) {
  return (character >= 0x2B0 && character <= 0x36F) ||
         std::u32string_view(U":'.-‿ⁿᵊ").find(character) != std::u32string_view::npos;
}

/// A phone has one or two letters; a triphthong has three vowels.
std::optional<std::string> read_ipa(std::string_view label) {
  constexpr std::u32string_view shapeless = U"hɦʔ";
  label = without_suffix(label);
  int letters = 0;
  bool has_consonant = false;
  for (std::string_view rest = label; !rest.empty();) {
    const std::string_view before = rest;
    const char32_t character = take_code_point(rest).value_or(U'?');
    if (is_ipa_mark(character)) continue;
    const std::vector<Viseme> shapes =
        visemes_of_phone(before.substr(0, before.size() - rest.size()), PhoneSet::ipa);
    const bool is_espeaks_own = character >= '@' && character <= 'Z';
    if (is_espeaks_own || (shapes.empty() && shapeless.find(character) == std::u32string_view::npos))
      return {};
    ++letters;
    has_consonant = has_consonant || shapes.empty() || shapes.front() < Viseme::aa;
  }
  if (letters == 0 || letters > (has_consonant ? 2 : 3)) return {};
  return std::string(label);
}

std::optional<std::string> read_sampa(std::string_view label) {
  constexpr std::string_view signs = "ABCDEFGHIJKLMNOPQRSTUVWXYZ@{}&123456789?";
  constexpr std::u32string_view letters = U"ɑβçðɛɱɣɥɪɲɬʎɯŋɔʋɒʁʃθʊʌʍχʏʒəæʉɶɨøɜɾɫɐɤɵœʔ";
  static_assert(signs.size() == letters.size());
  label = without_suffix(label);
  if (label.size() > 1 && (label.back() == '0' || label.back() == '1')) label.remove_suffix(1);  // Stress.
  std::string ipa;
  for (const char sign : label) {
    if (const std::size_t at = signs.find(sign); at != std::string_view::npos) {
      append_utf8(ipa, letters[at]);
    } else if (std::string_view("~=\"%`\\").find(sign) == std::string_view::npos) {
      ipa += sign;
    }
  }
  return read_ipa(ipa);
}

}  // namespace

const std::array<PhoneAlphabet, 3> phone_alphabets = {{{"ARPAbet", PhoneSet::arpabet, 1.25, read_arpabet},
                                                       {"IPA", PhoneSet::ipa, 1, read_ipa},
                                                       {"SAMPA", PhoneSet::ipa, 1, read_sampa}}};

}  // namespace troupe
