#pragma once

#include <compare>
#include <string>
#include <vector>

#include "runtime/base/file_system.h"
#include "runtime/base/unicode.h"

namespace troupe {

class SourceFile;

/// A run of a source file's text, in bytes of its UTF-8 form.
struct Span {
  const SourceFile* file = nullptr;
  std::size_t begin = 0;
  std::size_t end = 0;
};

/// Lines and columns count from 1; columns count code points.
struct Position {
  int line = 0;
  int column = 0;

  auto operator<=>(const Position&) const = default;
};

/// A text file, held as UTF-8 whatever its encoding. Spans point to it, so it does not move.
class SourceFile {
 public:
  SourceFile(Path path, std::string bytes);
  SourceFile(const SourceFile&) = delete;
  SourceFile& operator=(const SourceFile&) = delete;

  const Path& path() const { return path_; }
  std::string_view text() const { return decoded_.text; }

  int line_at(std::size_t offset) const;
  Position position_at(std::size_t offset) const;

  /// Without its line end. A number past the end gives the last line.
  Span line(int number) const;

  /// Where that offset of the text lies among the bytes of the file itself.
  std::size_t file_offset(std::size_t offset) const;

  /// UTF-8 text as this file would hold it; nothing if its encoding lacks one of the characters.
  std::optional<std::string> encoded(std::string_view utf8) const;

 private:
  struct Tally {
    std::uint32_t code_points = 0;
    std::uint32_t surrogate_pairs = 0;  ///< The code points that take two units of UTF-16.
  };

  Tally tally_before(std::size_t offset) const;

  Path path_;
  DecodedText decoded_;
  std::vector<std::uint32_t> line_starts_;
  std::vector<Tally> tallies_;  ///< At even steps, so that a place on a long line is found at once.
};

inline std::string_view text_of(const Span& span) {
  return span.file->text().substr(span.begin, span.end - span.begin);
}

/// Where `part` lies, which must be a view of the file's text.
inline Span span_within(const SourceFile& file, std::string_view part) {
  const auto begin = static_cast<std::size_t>(part.data() - file.text().data());
  return {&file, begin, begin + part.size()};
}

}  // namespace troupe
