#include "runtime/reading/numerals.h"

#include "runtime/base/text.h"

namespace troupe::reading {
namespace {

/// Where groups of three digits, each after `separator`, end. Indian groups of two may come before the last.
std::size_t end_of_groups(const Tokens& tokens, std::size_t first, std::string_view separator) {
  std::size_t end = first + 1;
  if (tokens[first].text.size() > 3 || tokens[first].text.starts_with('0')) return end;
  constexpr std::size_t most_tokens = 16;
  const std::size_t fewest = separator == "," && tokens[first].text.size() < 3 ? 2 : 3;
  for (std::size_t at = end;
       at < first + most_tokens && tokens.glued(at, separator) && tokens.glued_digits(at + 1, fewest, 3);
       at += 2) {
    if (tokens[at + 1].text.size() == 3) end = at + 2;
  }
  return end;
}

std::size_t end_of_spaced_groups(const Passage& passage, std::size_t first) {
  const Tokens& tokens = passage.tokens;
  std::size_t end = first + 1;
  if (tokens[first].text.size() > 3 || tokens[first].text.starts_with('0')) return end;
  for (; end < first + 5 && tokens[end].is_digits() && tokens[end].text.size() == 3; ++end) {
    // Where a comma is what separates thousands, "2 100-page books" has two numbers.
    const bool is_thin_space = tokens[end].run == tokens[first].run;
    if (!is_thin_space && !tokens[end].text.starts_with('0') && !passage.locale.has_decimal_comma()) break;
  }
  return end;
}

bool is_fraction_at(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  if (!tokens[at].is_digits() || tokens[at].text.size() > 2 || !tokens.glued_digits(at + 2, 1, 4))
    return false;
  const std::int64_t above = tokens[at].value();
  const std::int64_t below = tokens[at + 2].value();
  if (passage.is(Grammar::other) || above < 1 || below < 2) return false;
  if (tokens.glued(at + 1, "⁄")) return true;
  if (!tokens.glued(at + 1, "/") || tokens.glued(at + 3, "/") || tokens[at - 1].text == "/" || above >= below)
    return false;
  if (tokens[at].text.starts_with('0') || tokens[at + 2].text.starts_with('0')) return false;
  // "9/10" is likelier a score, and "9/11" a date.
  return below < 10 || below == 16 || below == 32 || below == 64 ||
         (above == 1 && is_among(tokens[at + 2].text, "10 100 1000"));
}

void take_fraction(const Tokens& tokens, std::size_t at, Numeral& numeral) {
  numeral.numerator = tokens[at].value();
  numeral.denominator = tokens[at + 2].value();
  numeral.end = at + 3;
}

}  // namespace

std::string Numeral::for_plural_rules() const {
  if (denominator > 0) return whole.empty() ? "1" : whole.substr(0, 9) + ".5";
  const std::string last_digits = whole.size() > 9 ? "1" + whole.substr(whole.size() - 8) : "0" + whole;
  return decimals.empty() ? last_digits : last_digits + "." + decimals.substr(0, 2);
}

std::optional<Numeral> find_numeral(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  if (tokens[at].text == "." && tokens.glued_digits(at + 1) &&
      (tokens[at].spaced || is_among(tokens[at - 1].text, "$ ( - =")))
    return Numeral{.start = at, .end = at + 2, .decimals = tokens[at + 1].text};
  if (!tokens[at].is_digits()) return std::nullopt;
  Numeral numeral{.start = at};
  if (is_fraction_at(passage, at)) {
    take_fraction(tokens, at, numeral);
    return numeral;
  }
  const bool has_separator = tokens.glued_digits(at + 2) && is_among(tokens[at + 1].text, ". ,");
  const bool decimal_comma =
      has_separator && !passage.is(Grammar::english) && passage.locale.has_decimal_comma();
  numeral.end = std::max({end_of_groups(tokens, at, decimal_comma ? "." : ","),
                          end_of_groups(tokens, at, "'"), end_of_spaced_groups(passage, at)});
  // Thousands in the other convention are plain where a second separator follows: "1,234.56".
  if (const std::size_t end = end_of_groups(tokens, at, decimal_comma ? "," : ".");
      end > at + 3 || (end > at + 1 && is_among(tokens[end].text, ". ,") && tokens.glued_digits(end + 1)))
    numeral.end = std::max(numeral.end, end);
  for (std::size_t part = at; part < numeral.end; ++part) {
    if (tokens[part].is_digits()) numeral.whole += tokens[part].text;
  }
  const std::size_t end = numeral.end;
  // "1,2,3" is a list in any language.
  const bool in_list = (tokens.glued(end + 2, ",") && tokens.glued_digits(end + 3)) ||
                       (tokens.continues(at) && tokens[at - 1].text == "," && tokens[at - 2].is_digits());
  const bool comma_is_point = tokens.glued(end, ",") && !passage.is(Grammar::english) && !in_list &&
                              (!passage.is(Grammar::other) || passage.locale.has_decimal_comma());
  if ((tokens.glued(end, ".") || comma_is_point) && tokens.glued_digits(end + 1)) {
    numeral.decimals = tokens[end + 1].text;
    numeral.end += 2;
  } else if (numeral.whole.size() < 4 && is_fraction_at(passage, end)) {
    take_fraction(tokens, end, numeral);
  }
  return numeral;
}

}  // namespace troupe::reading
