#include "runtime/formats/praat_values.h"

#include <fmt/core.h>
#include <algorithm>
#include <cmath>

namespace troupe {
namespace {

/// With both its quotation marks; a doubled one inside stands for one. Zero where it is never closed.
std::size_t praat_text_length(std::string_view text) {
  for (std::size_t at = text.find('"', 1); at != std::string_view::npos; at = text.find('"', at + 2)) {
    if (at + 1 == text.size() || text[at + 1] != '"') return at + 1;
  }
  return 0;
}

}  // namespace

void PraatValues::skip(std::size_t bytes) {
  bytes = std::min(bytes, rest_.size());
  for (std::size_t i = 0; i < bytes; ++i) {
    if (rest_[i] == '\n' || (rest_[i] == '\r' && rest_.substr(i + 1, 1) != "\n")) ++line_;
  }
  rest_.remove_prefix(bytes);
}

std::string_view PraatValues::peek() {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  constexpr std::size_t longest_word = 100;
  while (status_ && !rest_.empty()) {
    const char first = rest_.front();
    if (rest_.starts_with(no_break_space)) {
      skip(no_break_space.size());
      continue;
    }
    if (first == '"') {
      value_line_ = line_;
      const std::size_t length = praat_text_length(rest_);
      if (length == 0) fail("this text has no closing quotation mark");
      return rest_.substr(0, length);
    }
    std::size_t length = rest_.find_first_of(first == '!' ? "\r\n" : first == '[' ? "]\r\n" : " \t\r\n=\"[");
    if (first != '!' && first != '[')
      length = std::min(length, rest_.substr(0, std::min(length, longest_word)).find(no_break_space));
    if (is_digit(first) || first == '-' || first == '+' || first == '.') {
      value_line_ = line_;
      return trim(rest_.substr(0, length));
    }
    skip(std::max<std::size_t>(length, 1));
  }
  return {};
}

bool PraatValues::at_end() { return peek().empty(); }

void PraatValues::fail(std::string message) {
  if (status_) status_ = error_at(value_line_, std::move(message));
}

void PraatValues::fail_to_find(std::string_view what, std::string_view found) {
  fail(found.empty() ? fmt::format("the file ends where {} should be", what)
                     : fmt::format("{} stands where {} should be", excerpt(found), what));
}

double PraatValues::number(std::string_view what) {
  const std::string_view written = peek();
  const std::optional<double> value = numbers_.read(written, value_line_);
  if (!value) fail_to_find(what, written);
  skip(written.size());
  return value.value_or(0);
}

std::size_t PraatValues::count(std::string_view what) {
  constexpr double most = 1e9;
  const double value = number(what);
  if (value >= 0 && value <= most && value == std::floor(value)) return static_cast<std::size_t>(value);
  fail_to_find(what, fmt::format("{:g}", value));
  return 0;
}

std::string PraatValues::text(std::string_view what) {
  const std::string_view written = peek();
  if (!written.starts_with('"')) {
    fail_to_find(what, written);
    return {};
  }
  std::string value;
  for (std::size_t i = 1; i + 1 < written.size(); i += written[i] == '"' ? 2U : 1U) value += written[i];
  skip(written.size());
  return std::string(trim(value));
}

}  // namespace troupe
