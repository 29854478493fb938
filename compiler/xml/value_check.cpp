#include "compiler/xml/value_check.h"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>

#include "compiler/source/time_report.h"
#include "compiler/xml/slips.h"
#include "runtime/base/text.h"
#include "runtime/base/time_text.h"

namespace troupe {
namespace {

/// Without the spaces and the quotation marks around it.
std::string_view bare(std::string_view text) {
  constexpr std::array<std::string_view, 9> quotes = {"\"", "'", "“", "”", "„", "‘", "’", "«", "»"};
  text = trim(text);
  const auto opening =
      std::ranges::find_if(quotes, [&](std::string_view quote) { return text.starts_with(quote); });
  if (opening == quotes.end()) return text;
  const std::string_view inside = text.substr(opening->size());
  const auto closing =
      std::ranges::find_if(quotes, [&](std::string_view quote) { return inside.ends_with(quote); });
  return closing == quotes.end() ? text : trim(inside.substr(0, inside.size() - closing->size()));
}

void strip(XmlValue& value) {
  value.text = std::string(bare(value.text));
  const std::string_view written = text_of(value.span);
  const std::string_view kept = bare(written);
  value.span.begin += static_cast<std::size_t>(kept.data() - written.data());
  value.span.end = value.span.begin + kept.size();
}

void accept_decimal_comma(XmlValue& value, const ValueRule& rule, Diagnostics& diagnostics) {
  if (std::ranges::count(value.text, ',') != 1) return;
  const std::size_t comma = value.text.find(',');
  if (!is_digit(value.text[comma + 1])) return;
  std::string pointed = value.text;
  pointed[comma] = '.';
  // In an expression, the number is the term between the signs around it.
  const std::size_t begin = rule.expression ? pointed.find_last_of("+-", comma) + 1 : 0;
  const std::size_t end = rule.expression ? pointed.find_first_of("+-", comma) : std::string::npos;
  if (!(rule.number && parse_number(pointed)) &&
      !((rule.time || rule.expression) && parse_time(std::string_view(pointed).substr(begin, end - begin))))
    return;
  const std::string_view whole = trim(std::string_view(pointed).substr(begin, comma - begin));
  const std::size_t digits =
      std::min(pointed.find_first_not_of("0123456789", comma + 1), pointed.size()) - comma - 1;
  const bool may_be_thousands = digits == 3 && parse_number(whole).value_or(0) != 0;
  Diagnostic& diagnostic = diagnostics.report(
      Code::decimal_comma, value.span,
      fmt::format("'{}' has a decimal comma, and is read as {}", excerpt(value.text), excerpt(pointed)));
  if (text_of(value.span) == value.text) diagnostic.fix(value.span, pointed, !may_be_thousands);
  value.text = pointed;
}

/// Typesetting breaks a line after a minus sign, and turns the sign into a dash.
void mend_minus_sign(XmlValue& value, Diagnostics& diagnostics) {
  for (const std::string_view sign : {"-", "−", "–"}) {
    if (!value.text.starts_with(sign)) continue;
    const std::string number = "-" + std::string(trim(std::string_view(value.text).substr(sign.size())));
    if (number == value.text || !parse_number(number)) return;
    Diagnostic& diagnostic = diagnostics.report(
        Code::bad_value, value.span,
        sign == "-" ? fmt::format("the minus sign is parted from its number; write {}", excerpt(number))
                    : fmt::format("'{}' is not the minus sign of a number; write {}", sign, excerpt(number)));
    if (text_of(value.span) == value.text) diagnostic.fix(value.span, number, true);
    value.text = number;
    return;
  }
}

bool fits_pattern(std::string text, const ValueRule& rule) {
  // A value may be wrapped over several lines.
  std::ranges::replace_if(text, is_space, ' ');
  return rule.pattern(text);
}

bool take_number(XmlValue& value, const NumberRule& rule) {
  const std::optional<double> number = parse_number(value.text);
  if (!number || *number < rule.lowest || *number > rule.highest ||
      (rule.whole && *number != std::floor(*number)))
    return false;
  if (rule.whole) value.text = fmt::format("{:.0f}", *number);
  return true;
}

}  // namespace

std::string expectation_of(const ValueRule& rule) {
  std::vector<std::string> choices = rule.keywords;
  if (rule.number) {
    choices.push_back(fmt::format("a {}number from {:.10g} to {:.10g}", rule.number->whole ? "whole " : "",
                                  rule.number->lowest, rule.number->highest));
  }
  if (rule.pattern) choices.push_back(rule.pattern_meaning);
  return list_words(choices);
}

void check_value(XmlValue& value, const ValueRule& rule, std::string_view subject, Diagnostics& diagnostics) {
  if (!value.valid) return;
  strip(value);
  if (rule.any_text) return;
  // Xerces matches patterns by recursion, and in more than linear time.
  constexpr std::size_t longest_value = 10'000;
  if (value.text.size() > longest_value && count_code_points(value.text) > longest_value) {
    value.valid = false;
    diagnostics.report(Code::limit_exceeded, value.span,
                       fmt::format("{} is past the limit of 10,000 characters", subject));
    return;
  }
  if (const auto keyword = std::ranges::find(rule.keywords, lower_case(value.text), lower_case);
      keyword != rule.keywords.end()) {
    value.text = *keyword;
    return;
  }
  if (rule.number) mend_minus_sign(value, diagnostics);
  accept_decimal_comma(value, rule, diagnostics);
  if (rule.expression || (rule.number && take_number(value, *rule.number)) ||
      (rule.pattern && fits_pattern(value.text, rule)))
    return;
  if (rule.time) {
    const std::optional<Time> time = read_time(value.text, value.span, diagnostics);
    value.valid = time.has_value();
    if (time) value.text = fmt::format("{:.10f}", to_seconds(*time));
    return;
  }
  value.valid = false;
  Diagnostic& diagnostic =
      diagnostics.report(Code::bad_value, value.span,
                         fmt::format("{} is {}, but takes {}", subject,
                                     value.text.empty() ? "empty" : fmt::format("'{}'", excerpt(value.text)),
                                     expectation_of(rule)));
  const double metres = parse_number(value.text).value_or(0) / 100;
  if (const std::optional<std::string> meant = name_of_same_meaning(value.text, rule.keywords)) {
    diagnostic.offer(value.span, value.text, *meant, false);
  } else if (subject == "height" && rule.number && metres >= rule.number->lowest &&
             metres <= rule.number->highest) {
    diagnostic.hint("lengths are metres").offer(value.span, value.text, fmt::format("{:g}", metres), false);
  } else if (nearest_name(value.text, rule.keywords)) {
    diagnostic.suggest(value.span, value.text, rule.keywords);
  }
}

}  // namespace troupe
