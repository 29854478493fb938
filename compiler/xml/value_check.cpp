#include "compiler/xml/value_check.h"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>

#include "compiler/source/time_report.h"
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
  std::string pointed = value.text;
  std::ranges::replace(pointed, ',', '.');
  if (!(rule.number && parse_number(pointed)) && !((rule.time || rule.expression) && parse_time(pointed)))
    return;
  diagnostics
      .report(
          Code::decimal_comma, value.span,
          fmt::format("'{}' has a decimal comma, and is read as {}", excerpt(value.text), excerpt(pointed)))
      .fix(value.span, pointed, true);
  value.text = pointed;
}

bool take_number(XmlValue& value, const NumberRule& rule) {
  const std::optional<double> number = parse_number(value.text);
  if (!number || *number < rule.lowest || *number > rule.highest ||
      (rule.whole && *number != std::floor(*number)))
    return false;
  if (rule.whole) value.text = fmt::format("{:.0f}", *number);
  return true;
}

std::string expectation_of(const ValueRule& rule) {
  std::vector<std::string> choices = rule.keywords;
  if (rule.number) {
    choices.push_back(fmt::format("a {}number from {:.10g} to {:.10g}", rule.number->whole ? "whole " : "",
                                  rule.number->lowest, rule.number->highest));
  }
  if (rule.pattern) choices.push_back(rule.pattern_meaning);
  return list_words(choices);
}

}  // namespace

void check_value(XmlValue& value, const ValueRule& rule, std::string_view subject, Diagnostics& diagnostics) {
  if (!value.valid) return;
  strip(value);
  if (rule.any_text) return;
  if (const auto keyword = std::ranges::find(rule.keywords, lower_case(value.text), lower_case);
      keyword != rule.keywords.end()) {
    value.text = *keyword;
    return;
  }
  accept_decimal_comma(value, rule, diagnostics);
  if (rule.expression || (rule.number && take_number(value, *rule.number)) ||
      (rule.pattern && rule.pattern(value.text)))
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
  if (nearest_name(value.text, rule.keywords)) diagnostic.suggest(value.span, value.text, rule.keywords);
}

}  // namespace troupe
