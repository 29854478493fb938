#include "compiler/rule_text/amounts.h"

#include <fmt/core.h>

#include "compiler/source/time_report.h"
#include "compiler/xml/listed_words.h"

namespace troupe::rule_text {
namespace {

/// In lower case, with no spaces, and with a decimal point.
std::string clean_form(const Node& node, Diagnostics& diagnostics) {
  std::string text;
  for (const std::string_view word : split_words(node.written())) text += lower_case(word);
  const std::size_t comma = node.written().find(',');
  if (comma == std::string_view::npos) return text;
  std::ranges::replace(text, ',', '.');
  diagnostics
      .report(
          Code::decimal_comma, node.span,
          fmt::format("'{}' has a decimal comma, and is read as {}", excerpt(node.written()), excerpt(text)))
      .fix({node.span.file, node.span.begin + comma, node.span.begin + comma + 1}, ".", false);
  return text;
}

double checked_number(std::string_view text, const Span& span, double lowest, double highest,
                      Diagnostics& diagnostics) {
  const std::optional<double> number = parse_number(text);
  if (number && *number >= lowest && *number <= highest) return *number;
  diagnostics.report(
      Code::bad_value, span,
      fmt::format("'{}' is not a number from {:g} to {:g}", excerpt(text_of(span)), lowest, highest));
  return std::clamp(number.value_or(0), lowest, highest);
}

}  // namespace

double number_in(const Node& node, double lowest, double highest, Diagnostics& diagnostics,
                 std::initializer_list<std::string_view> units) {
  std::string text = clean_form(node, diagnostics);
  const auto* const unit =
      std::ranges::find_if(units, [&](std::string_view each) { return text.ends_with(each); });
  if (unit != units.end()) text.resize(text.size() - unit->size());
  return checked_number(text, node.span, lowest, highest, diagnostics);
}

double metres_in(const Node& node, Diagnostics& diagnostics) {
  return number_in(node, 0, limits::coordinate, diagnostics, {"m", "metres", "meters"});
}

Time time_in(const Node& node, Diagnostics& diagnostics) {
  std::string text = clean_form(node, diagnostics);
  if (text.ends_with("seconds")) text.resize(text.size() - std::string_view("econds").size());
  const std::optional<Time> time = read_time(text, node.span, diagnostics);
  return std::max(time.value_or(Time()), Time());
}

Time time_of_day_in(const XmlValue& value, Diagnostics& diagnostics) {
  const std::string_view text = value.text;
  const std::size_t colon = text.find(':');
  const auto is_clock = [](char c) { return is_digit(c) || c == ':'; };
  const bool is_written_so =
      colon != std::string_view::npos && colon + 3 == text.size() && std::ranges::all_of(text, is_clock);
  const double hours = is_written_so ? parse_number(text.substr(0, colon)).value_or(-1) : -1;
  const double minutes = is_written_so ? parse_number(text.substr(colon + 1)).value_or(60) : 0;
  if (hours >= 0 && minutes < 60 && hours * 60 + minutes <= 24 * 60)
    return from_seconds(hours * 3600 + minutes * 60);
  diagnostics.report(Code::bad_time, value.span, fmt::format("'{}' is not a time of day", excerpt(text)))
      .hint("write hours and minutes, from 0:00 to 24:00");
  return {};
}

std::vector<WeightedName> weighted_names(const XmlValue* list, double lowest, double highest,
                                         Diagnostics& diagnostics) {
  std::vector<WeightedName> names;
  for (const XmlValue& word : listed_words(list)) {
    const std::size_t sign = std::min(word.text.find('='), word.text.size());
    WeightedName& added =
        names.emplace_back(WeightedName{{lower_case(word.text.substr(0, sign)), word.part(0, sign)}});
    if (sign == word.text.size()) continue;
    const std::string number = word.text.substr(sign + 1);
    added.weight = checked_number(number, number.empty() ? word.span : word.part(sign + 1, number.size()),
                                  lowest, highest, diagnostics);
  }
  return names;
}

}  // namespace troupe::rule_text
