#pragma once

#include <span>

#include "compiler/xml/open_element.h"

namespace troupe {

/// Where an element with no end tag was meant to end. What it seems to hold after that is its parent's.
struct MissingEnd {
  std::size_t children = 0;  ///< How many of its children are its own.
  std::size_t text = 0;      ///< How many bytes of its text are.
  std::size_t offset = 0;    ///< In the source, just past the last thing that is.
  bool certain = false;
};

/// For the last of `open`, which must have ended by the offset `limit`.
MissingEnd find_missing_end(std::span<const OpenElement> open, std::size_t limit);

/// Its end tag, on a line of its own where that is how the element is laid out.
std::string end_tag_for(const OpenElement& open, const MissingEnd& end);

}  // namespace troupe
