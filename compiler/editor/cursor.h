#pragma once

#include "compiler/editor/outline.h"

namespace troupe::editor {

/// What a cursor stands in.
struct Cursor {
  enum class Spot : std::uint8_t { nothing, aside, element_name, end_name, attribute_name, value, text };

  Spot spot = Spot::nothing;
  std::size_t offset = 0;
  TextSpan span;                         ///< The whole name, value, aside or run of text; it may be empty.
  const Element* element = nullptr;      ///< Whose tag or text it is; null outside the root.
  const Attribute* attribute = nullptr;  ///< Null between attributes.
};

Cursor cursor_at(const Outline& outline, std::size_t offset);

/// The part of `within` around `offset` that holds none of `delimiters`.
TextSpan word_around(std::string_view text, TextSpan within, std::size_t offset, std::string_view delimiters);

}  // namespace troupe::editor
