#include "runtime/reading/tokens.h"

#include <algorithm>
#include <charconv>

#include "runtime/reading/characters.h"

namespace troupe::reading {

bool Token::is_capitalised() const { return is_word() && is_capital(first_code_point(text)); }

bool Token::is_western() const {
  return is_digits() || (is_word() && alphabet_of(first_code_point(text)) == Alphabet::latin);
}

bool Token::is_all_capitals() const {
  return is_capitalised() && std::ranges::all_of(code_points(text), [](char32_t character) {
           return is_capital(character) || character == '\'' || character == U'ß';
         });
}

std::int64_t Token::value() const {
  std::int64_t number = -1;
  if (is_digits() && text.size() <= 18) std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

bool Tokens::glued(std::size_t at, std::string_view text) const {
  return !(*this)[at].spaced && (*this)[at].text == text;
}

bool Tokens::glued_digits(std::size_t at, std::size_t fewest, std::size_t most) const {
  const Token& token = (*this)[at];
  return !token.spaced && token.is_digits() && token.text.size() >= fewest && token.text.size() <= most;
}

bool Tokens::continues(std::size_t at) const {
  const Token& token = (*this)[at];
  return !token.spaced && !token.elided && token.is_western();
}

std::optional<std::size_t> Tokens::match(std::size_t at, std::string_view pattern, bool any_case) const {
  for (bool may_be_spaced = true; !pattern.empty(); ++at) {
    const Token& token = (*this)[at];
    const std::string& text = any_case ? token.lower : token.text;
    if (text.empty() || !pattern.starts_with(text) || (token.spaced && !may_be_spaced)) return std::nullopt;
    pattern.remove_prefix(text.size());
    may_be_spaced = pattern.starts_with(' ');
    if (may_be_spaced) pattern.remove_prefix(1);
  }
  return at;
}

}  // namespace troupe::reading
