#pragma once

#include <compare>

#include "compiler/source/source_file.h"

namespace troupe::editor {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// Bytes of a text, up to but not including `end`.
struct TextSpan {
  std::size_t begin = 0;
  std::size_t end = 0;

  /// A cursor at either edge counts.
  bool touches(std::size_t offset) const { return begin <= offset && offset <= end; }
};

/// As the protocol counts: from 0, and along a line in UTF-16 code units.
struct TextPosition {
  std::size_t line = 0;
  std::size_t character = 0;

  auto operator<=>(const TextPosition&) const = default;
};

struct TextRange {
  TextPosition start;
  TextPosition end;

  auto operator<=>(const TextRange&) const = default;
};

struct FileRange {
  std::string uri;
  TextRange range;

  bool operator==(const FileRange&) const = default;
};

/// UTF-8 text with any line ends. A place beyond a line or the text stands for its end.
class TextBuffer {
 public:
  explicit TextBuffer(std::string text);

  std::string_view text() const { return text_; }

  /// Without its line end.
  TextSpan line(std::size_t index) const;

  std::size_t offset_of(TextPosition position) const;

  /// From the compiler's lines and code points, which leave a byte-order mark out.
  std::size_t offset_of_source(Position position) const;

  TextPosition position_of(std::size_t offset) const;
  TextRange range_of(TextSpan span) const { return {position_of(span.begin), position_of(span.end)}; }

 private:
  std::string text_;
  std::vector<std::size_t> line_starts_;
};

inline std::string_view part_of(std::string_view text, TextSpan span) {
  return text.substr(span.begin, span.end - span.begin);
}

}  // namespace troupe::editor
