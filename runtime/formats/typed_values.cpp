#include "runtime/formats/typed_values.h"

#include <fmt/core.h>
#include <algorithm>

namespace troupe {

std::optional<double> TypedNumbers::read(std::string_view text, int line) {
  if (const std::optional<double> number = parse_number(text)) return number;
  const bool has_warned = warning_.has_value();
  const std::optional<double> number = parse_number(with_point(text, line));
  if (!number && !has_warned) warning_.reset();
  return number;
}

std::string TypedNumbers::with_point(std::string_view text, int line) {
  std::string pointed(text);
  const std::size_t comma = text.find(',');
  if (comma == std::string_view::npos || comma + 1 == text.size() || !is_digit(text[comma + 1]))
    return pointed;
  pointed[comma] = '.';
  if (!warning_) {
    warning_ = error_at(line, fmt::format("'{}' has a decimal comma, and is read as {}; so are any others",
                                          excerpt(text), excerpt(pointed)));
  }
  return pointed;
}

std::optional<double> parse_clock(std::string_view text) {
  constexpr std::size_t longest = 24;
  if (text.size() > longest || text.find_first_not_of("0123456789:.,") != std::string_view::npos)
    return std::nullopt;
  const auto colons = std::ranges::count(text, ':');
  if (colons < 1 || colons > 2) return std::nullopt;
  double seconds = 0;
  for (std::ptrdiff_t place = 0; place <= colons; ++place) {
    std::string field(text.substr(0, text.find(':')));
    text.remove_prefix(std::min(field.size() + 1, text.size()));
    if (place == colons) std::ranges::replace(field, ',', '.');
    const std::optional<double> number = parse_number(field);
    if (!number || (place > 0 && *number >= 60)) return std::nullopt;
    seconds = 60 * seconds + *number;
  }
  return seconds;
}

std::vector<std::string_view> split_values(std::string_view line) {
  std::vector<std::string_view> values = split_words(line);
  for (std::string_view& value : values) {
    if (value.size() > 2 && value.front() == '"' && value.back() == '"')
      value = value.substr(1, value.size() - 2);
  }
  return values;
}

Result<> check_line_length(const TextLine& line) {
  constexpr std::size_t longest = std::size_t{1} << 20;
  if (line.text.size() <= longest) return {};
  return error_at(line.number, "this line is past the limit of 1 MiB");
}

}  // namespace troupe
