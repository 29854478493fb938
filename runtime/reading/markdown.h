#pragma once

#include <string>
#include <vector>

#include "runtime/reading/text_range.h"

namespace troupe {

/// A text without its markup. Each run of white space has become one space, and there is none at either end.
struct PlainText {
  std::string text;
  std::vector<TextRange> emphases;  ///< In order, without overlaps.
  std::vector<Pause> pauses;        ///< In order: between headings, items, rows and cells.

  /// For each byte of the source, and then for its end, the length of `text` that comes from before it.
  std::vector<std::size_t> places;
};

/// Reads Markdown as formatting. Indentation means nothing, and neither does a line end within prose.
PlainText read_markdown(std::string_view source);

}  // namespace troupe
