#include "runtime/reading/silent_marks.h"

#include <algorithm>
#include <span>
#include <utility>

#include "runtime/reading/lexicon.h"

namespace troupe::reading {
namespace {

using TokenSpan = std::span<const Token>;

bool has_text_at(TokenSpan tokens, std::size_t at, std::string_view text) {
  return at < tokens.size() && tokens[at].text == text;
}

/// The length of "[1]", "[^1]" or "[1, 2]" at `at`, if it clings to what it annotates; otherwise 0.
std::size_t footnote_length(TokenSpan tokens, std::size_t at, const Token& before) {
  if (tokens[at].text != "[" || tokens[at].spaced) return 0;
  // "x[1]" and "args[1]" are indices.
  const bool is_array = (before.is_word() && before.text.size() == 1) ||
                        is_among(before.text, "arr array list args argv items nums ] ( [ =");
  if (is_array) return 0;
  const std::size_t reach = std::min(tokens.size(), at + 16);
  for (std::size_t number = at + (has_text_at(tokens, at + 1, "^") ? 2 : 1); number + 1 < reach;
       number += 2) {
    if (tokens[number].value() < 1 || tokens[number].text.size() > 3) break;
    if (tokens[number + 1].text == "]") return has_text_at(tokens, number + 2, "=") ? 0 : number + 2 - at;
    if (!is_among(tokens[number + 1].text, ", - –")) break;
  }
  return 0;
}

/// Where the closing signs start, if `width` dollar signs at `at` open a formula; otherwise 0.
std::size_t formula_close(TokenSpan tokens, std::size_t at, std::size_t width) {
  if (!tokens[at].spaced && (at == 0 || !is_among(tokens[at - 1].text, "( \" ["))) return 0;
  const std::size_t first = at + width;
  const std::size_t reach = std::min(tokens.size(), first + 80);
  std::size_t close = first;
  while (close < reach && tokens[close].text != "$") ++close;
  if (close >= reach || close == first || (width == 2 && !has_text_at(tokens, close + 1, "$"))) return 0;
  // In "$5 + $6" and "$5-$6", the second sign opens a price.
  const std::size_t after = close + width;
  if (after < tokens.size() && !tokens[after].spaced && tokens[after].is_alphanumeric()) return 0;
  if (width == 1 && (tokens[first].spaced || tokens[close].spaced)) return 0;
  const TokenSpan formula = tokens.subspan(first, close - first);
  const bool has_operator = std::ranges::any_of(
      formula, [](const Token& token) { return is_among(token.text, "= ^ \\ + < > × ≤ ≥ ≈ _"); });
  const bool has_prose = std::ranges::any_of(
      formula, [](const Token& token) { return token.is_word() && token.spaced && token.text.size() > 1; });
  const bool is_price = formula.front().is_digits() && (has_prose || !has_operator);
  return !is_price && (has_operator || !has_prose) ? close : 0;
}

}  // namespace

std::vector<Token> without_silent_marks(std::vector<Token> tokens) {
  std::vector<bool> is_silent(tokens.size());
  const auto silence = [&](std::size_t at, std::size_t length) {
    std::fill_n(is_silent.begin() + static_cast<std::ptrdiff_t>(at), length, true);
  };
  for (std::size_t at = 0, heard = 0; at < tokens.size(); ++at) {
    if (is_silent[at]) continue;
    if (tokens[at].text == "$") {
      const std::size_t width = has_text_at(tokens, at + 1, "$") ? 2 : 1;
      if (const std::size_t close = formula_close(tokens, at, width); close > 0) {
        silence(at, width);
        silence(close, width);
      }
    } else {
      silence(at, footnote_length(tokens, at, tokens[heard]));
    }
    if (!is_silent[at]) heard = at;
  }
  std::vector<Token> kept;
  kept.reserve(tokens.size());
  bool space_due = false;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    Token& token = tokens[at];
    if (is_silent[at]) {
      space_due = true;
      continue;
    }
    // What stood on either side of a mark must not join up, but a stop still clings.
    if (std::exchange(space_due, false) && !is_among(token.text, ". , ; : ! ? ) -")) token.spaced = true;
    if (token.text == "-" && at > 0 && is_silent[at - 1] && tokens[at - 1].spaced) token.spaced = true;
    kept.push_back(std::move(token));
  }
  return kept;
}

}  // namespace troupe::reading
