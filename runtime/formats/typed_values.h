#pragma once

#include <string_view>

#include "runtime/base/result.h"
#include "runtime/base/text.h"

/// Values in lines of text, as people and spreadsheets write them.
namespace troupe {

/// Reads the numbers of one file, with a decimal point or a decimal comma.
class TypedNumbers {
 public:
  std::optional<double> read(std::string_view text, int line);

  /// The text, with a point in place of its comma if a digit follows that.
  std::string with_point(std::string_view text, int line);

  /// About the first decimal comma, if there was one.
  const std::optional<Error>& warning() const { return warning_; }

 private:
  std::optional<Error> warning_;
};

/// Seconds from `hh:mm:ss.fff` or `mm:ss.fff`, with a point or a comma.
std::optional<double> parse_clock(std::string_view text);

/// The words of a line, each without the quotation marks that a spreadsheet may put around it.
std::vector<std::string_view> split_values(std::string_view line);

/// Refuses a line of over 1 MiB, whose words would take many times the memory of its text.
Result<> check_line_length(const TextLine& line);

}  // namespace troupe
