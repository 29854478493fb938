#include "runtime/base/time_text.h"

#include <fmt/core.h>
#include <algorithm>
#include <array>

#include "runtime/base/text.h"

namespace troupe {
namespace {

std::vector<std::string_view> colon_fields(std::string_view text) {
  std::vector<std::string_view> fields;
  for (std::size_t colon = 0; (colon = text.find(':')) != std::string_view::npos;) {
    fields.push_back(text.substr(0, colon));
    text.remove_prefix(colon + 1);
  }
  fields.push_back(text);
  return fields;
}

bool all_digits(std::string_view text) { return !text.empty() && std::ranges::all_of(text, is_digit); }

std::optional<double> plain_decimal(std::string_view text) {
  const bool plain = std::ranges::all_of(text, [](char c) { return is_digit(c) || c == '.'; });
  return plain ? parse_number(text) : std::nullopt;
}

std::optional<double> clock_seconds(const std::vector<std::string_view>& fields) {
  const auto minutes = plain_decimal(fields[0]);
  const auto seconds = plain_decimal(fields[1]);
  if (fields.size() > 3 || !all_digits(fields[0]) || !minutes || !seconds || *seconds >= 60) return {};
  if (fields.size() == 2) return *minutes * 60 + *seconds;
  if (!all_digits(fields[1]) || !all_digits(fields[2]) || fields[2].size() != 3) return {};
  return *minutes * 60 + *seconds + *parse_number(fields[2]) / 1000;
}

std::optional<double> unit_seconds(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, double>, 5> units = {
      {{"ms", 0.001}, {"min", 60}, {"s", 1}, {"h", 3600}, {"", 1}}};
  const std::string lower = lower_case(text);
  const auto& [unit, seconds] =
      *std::ranges::find_if(units, [&](auto u) { return lower.ends_with(u.first); });
  const auto count = plain_decimal(trim(text.substr(0, text.size() - unit.size())));
  return count ? std::optional(*count * seconds) : std::nullopt;
}

}  // namespace

std::vector<std::string> readings_of_ambiguous_time(std::string_view text) {
  const std::vector<std::string_view> fields = colon_fields(text);
  if (fields.size() != 3 || !std::ranges::all_of(fields, all_digits) || fields[2].size() >= 3) return {};
  std::vector<std::string> readings = {fmt::format("{}:{}:{:0>3}", fields[0], fields[1], fields[2])};
  const std::string as_fraction = fmt::format("{}:{}:{:0<3}", fields[0], fields[1], fields[2]);
  if (as_fraction != readings.front()) readings.push_back(as_fraction);
  const auto hours = parse_number(fields[0]);
  const auto minutes = parse_number(fields[1]);
  if (hours && minutes && parse_number(fields[2]) < 60) {
    readings.push_back(fmt::format("{:02.0f}:{:0>2}", *hours * 60 + *minutes, fields[2]));
  }
  return readings;
}

Result<Time> parse_time(std::string_view text, Time longest) {
  text = trim(text);
  if (std::vector<std::string> readings = readings_of_ambiguous_time(text); !readings.empty()) {
    for (std::string& reading : readings) {
      if (const Result<Time> time = parse_time(reading)) reading += fmt::format(" ({})", format_time(*time));
    }
    return Error{fmt::format("'{}' is ambiguous: with two colons the last field has three digits; write {}",
                             excerpt(text), list_words(readings))};
  }
  if (text.starts_with('-'))
    return Error{fmt::format("'{}' is negative; this time cannot be", excerpt(text))};
  const std::vector<std::string_view> fields = colon_fields(text);
  const std::optional<double> seconds = fields.size() > 1 ? clock_seconds(fields) : unit_seconds(text);
  if (!seconds) {
    return Error{fmt::format(
        "'{}' is not a time; write one such as 1.5s, 250ms, 10min, 2h, 01:30 or 00:01:500", excerpt(text))};
  }
  if (*seconds > to_seconds(longest)) {
    return Error{
        fmt::format("'{}' is past the limit of {} hours", excerpt(text), longest / std::chrono::hours(1))};
  }
  return from_seconds(*seconds);
}

std::string format_time(Time time) {
  std::string text = fmt::format("{:.3f}", to_seconds(time));
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text + "s";
}

}  // namespace troupe
