#include "runtime/reading/quantities.h"
#include "runtime/reading/rules.h"
#include "runtime/reading/signs.h"

namespace troupe::reading {
namespace {

/// "$5/month" and "20 mg/kg".
std::optional<Phrase> read_rate(const Passage& passage, std::size_t at) {
  const Token& after = passage.tokens[at + 1];
  Phrase phrase{.end = at + 2, .is_quantity = true};
  if (is_among(after.lower, "mo hr wk yr stk")) phrase.end = passage.past_stop(at + 2, false);
  if (const std::string_view period = look_up(after.lower, passage.lexicon.periods); !period.empty())
    return phrase.say(period, at + 1);
  if (passage.word_for("per").empty()) return std::nullopt;
  phrase.say(passage.word_for("per"), at);
  const std::optional<UnitSymbol> unit = find_unit(passage, at + 1);
  const std::optional<UnitName> name = unit ? name_of_unit(passage, unit->skeleton, "1") : std::nullopt;
  phrase.end = name ? unit->end : at + 1;
  return name ? phrase.say(name->after, at + 1) : phrase;
}

/// "Q1-Q2", "A1-A9" and "Q4 2024-Q1 2025", but not "R2-D2".
bool joins_numbered_labels(const Tokens& tokens, std::size_t at) {
  const Token& label = tokens[at + 1];
  if (!tokens[at - 1].is_digits() || !label.is_word() || !tokens.glued_digits(at + 2) ||
      tokens.continues(at + 3))
    return false;
  const bool has_year = tokens[at - 1].spaced && tokens[at - 1].text.size() == 4;
  const std::size_t first = has_year ? at - 3 : at - 2;
  return tokens[first].text == label.text && tokens.glued_digits(first + 1) && !tokens.is_suffix(first);
}

}  // namespace

std::optional<Phrase> read_dash(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const Token& before = tokens[at - 1];
  const Token& after = tokens[at + 1];
  const bool is_spaced = tokens[at].spaced && after.spaced;
  const Alphabet alphabet = passage.language.alphabet;
  const bool has_spaces =
      alphabet != Alphabet::han && alphabet != Alphabet::japanese && alphabet != Alphabet::thai;
  const bool is_bound =
      !tokens[at].spaced && (passage.follows_quantity || before.is_western() ||
                             (before.is_word() && has_spaces) || is_among(before.text, ") - –"));
  const bool negates = starts_quantity(passage, at + 1) || (is_variable(after) && is_in_sum(tokens, at));
  if (!is_bound && !after.spaced && negates) return say_sign(passage, minus_word(passage), at);
  const bool has_words = (before.is_word() && !passage.follows_quantity) || after.is_word();
  if (is_between_operands(passage, at) &&
      (is_in_sum(tokens, at) || (is_spaced && has_words && before.lower == "x")))
    return say_sign(passage,
                    passage.word_for("subtract").empty() ? minus_word(passage)
                                                         : std::string(passage.word_for("subtract")),
                    at);
  const bool spans_labels = (before.lower == "a" && after.lower == "z") || joins_numbered_labels(tokens, at);
  if (!spans_labels && !(passage.follows_quantity &&
                         (starts_quantity(passage, at + 1) || names_month_or_weekday(passage, at + 1))))
    return std::nullopt;
  // "10 - 3" is no range, unless these are the minutes of a time or the end of a year.
  const bool descends = before.is_digits() && after.is_digits() && after.value() < before.value() &&
                        !tokens.continues(at + 2) && tokens[at - 1].spaced &&
                        !is_among(tokens[at + 2].text, ": , .");
  if (is_spaced && descends && before.text.size() == 4) return std::nullopt;
  if (is_spaced && descends && tokens[at].text == "-") return say_sign(passage, minus_word(passage), at);
  std::size_t start = at - 1;
  while (start + 6 > at && start > 0 && !tokens[start].spaced) --start;
  return say_sign(passage, range_word(passage, start), at);
}

std::optional<Phrase> read_slash(const Passage& passage, std::size_t at) {
  const Tokens& tokens = passage.tokens;
  const Token& before = tokens[at - 1];
  const Token& after = tokens[at + 1];
  if (is_between_operands(passage, at) &&
      (is_in_sum(tokens, at) || (tokens[at].spaced && before.is_digits())))
    return say_sign(passage, passage.word_for("÷"), at);
  if (before.is_digits() && after.is_digits()) {
    const bool is_score = is_among(after.text, "5 10 20 100") &&
                          (before.value() <= after.value() || tokens[at - 2].text == ".");
    if (is_score) return say_sign(passage, passage.word_for("out of"), at);
    // "24/7", "50/50" and "2024/25" are said with no word between.
    if (before.text.size() != 3 && after.text.size() <= 2 && !passage.is(Grammar::other))
      return say_nothing(at);
  }
  const bool is_counted = passage.follows_quantity || (before.is_word() && tokens[at - 2].is_digits());
  const bool is_rate = is_counted ||
                       (before.is_word() && tokens[at - 2].text == "/" && tokens[at - 3].is_digits()) ||
                       !look_up(after.lower, passage.lexicon.periods).empty();
  if (after.is_word() && is_rate && !names_month_or_weekday(passage, at + 1) &&
      (is_counted || after.text.size() > 1)) {
    if (std::optional<Phrase> rate = read_rate(passage, at)) return rate;
  }
  // "5 l/100 km", but "120/80 mmHg".
  if (passage.follows_quantity && after.is_digits() && find_unit(passage, at + 2))
    return say_sign(passage, passage.word_for(before.is_digits() ? "over" : "per"), at);
  if (is_among(after.lower, "or oder ou o innen in") || (is_variable(before) && is_variable(after)))
    return say_nothing(at);
  if (tokens[at].spaced && after.spaced) return std::nullopt;
  return say_sign(passage, passage.word_for("/"), at);
}

}  // namespace troupe::reading
