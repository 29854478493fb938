#pragma once

#include <deque>

#include "compiler/editor/text_buffer.h"

namespace troupe::editor {

struct Attribute {
  TextSpan name;
  std::optional<TextSpan> value;  ///< Without its quotes.
};

struct Element {
  std::string_view name;  ///< Without a prefix. Empty for a lone `<`.
  TextSpan name_span;
  TextSpan tag;
  std::size_t content_end = 0;
  const Element* parent = nullptr;
  std::vector<Attribute> attributes;
  bool finished = false;  ///< Its start tag has its `>`.
  bool closed = false;    ///< It has an end tag, or needs none.
};

struct EndTag {
  TextSpan name_span;
  TextSpan tag;
  const Element* innermost = nullptr;  ///< The element that was open there, whatever the tag says.
};

/// The tags of XML that is being typed. The compiler's scanner mends a text toward what was meant; this one
/// keeps each half-typed piece where it stands, and never gives up.
struct Outline {
  explicit Outline(std::string_view source);
  Outline(const Outline&) = delete;
  Outline& operator=(const Outline&) = delete;

  /// Trimmed; empty, at the element's name, where there is no such attribute.
  TextSpan value_span(const Element& element, std::string_view attribute) const;
  std::string_view value(const Element& element, std::string_view attribute) const;

  /// The innermost element whose start tag or content holds that byte.
  const Element* element_at(std::size_t offset) const;

  std::string_view text;
  std::deque<Element> elements;  ///< In the order of the text.
  std::vector<EndTag> end_tags;
  std::vector<TextSpan> asides;  ///< Comments, declarations and CDATA; one with no end runs past the text's.
};

}  // namespace troupe::editor
