#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Text handling that no locale can change.
namespace troupe {

constexpr bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// Without the spaces, line ends and no-break spaces around it.
std::string_view trim(std::string_view text);

/// With ASCII letters in lower case.
std::string lower_case(std::string_view text);

/// The words between spaces, line ends and no-break spaces.
std::vector<std::string_view> split_words(std::string_view text);

/// A finite decimal number that fills `text`.
std::optional<double> parse_number(std::string_view text);

/// "a", "a or b", "a, b or c".
std::string list_words(std::span<const std::string> words, std::string_view conjunction = "or");

/// Cut short for a message, where it is long.
std::string excerpt(std::string_view text);

/// The name that `typed` is most likely a slip for, if any is close.
std::optional<std::string> nearest_name(std::string_view typed, std::span<const std::string> names);

/// To end a message with: "; did you mean 'x'?", or else "; " and `otherwise` if there is that.
std::string suggestion(std::string_view typed, std::span<const std::string> names,
                       const std::string& otherwise = "");

/// With a URI's `%XX` escapes undone.
std::string percent_decoded(std::string_view uri);

/// A line of a text file that holds data.
struct TextLine {
  int number = 0;  ///< From 1.
  std::string_view text;
};

/// Walks the lines of a text with any line ends, past a byte-order mark, blank lines and `#` comments.
class DataLines {
 public:
  explicit DataLines(std::string_view text);

  std::optional<TextLine> next();

 private:
  std::string_view rest_;
  int number_ = 0;
};

}  // namespace troupe
