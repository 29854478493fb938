#pragma once

#include <optional>
#include <ranges>

#include "compiler/source/source_file.h"
#include "runtime/base/time.h"

namespace troupe {

/// An attribute's value or an element's text. Once checked, it is in its clean form.
struct XmlValue {
  std::string text;
  Span span;
  bool valid = true;  ///< False once an error about it has been reported.

  /// For a value that the schema has made sure of.
  double number() const;
  Time time() const;

  /// The span of a part of the text, or of all of it where the source spells it otherwise.
  Span part(std::size_t offset, std::size_t length) const;
};

struct XmlAttribute {
  std::string name;
  Span name_span;
  XmlValue value;
};

struct XmlElement {
  std::string name;
  Span name_span;
  Span end_name_span;  ///< Has no file where there is no end tag.
  std::vector<XmlAttribute> attributes;
  std::vector<XmlElement> children;
  XmlValue content;              ///< All of its own text, joined.
  std::size_t text_offset = 0;   ///< Where it stands in its parent's text.
  bool unclosed = false;         ///< So what it seems to hold may belong to its parent.
  bool faulty = false;           ///< An error was reported in it or below it.
  std::uint32_t end_offset = 0;  ///< Just past its last tag, in the source.

  const XmlAttribute* attribute(std::string_view wanted) const;
  const XmlElement* child(std::string_view wanted) const;

  auto children_named(std::string_view wanted) const {
    return children | std::views::filter([wanted](const XmlElement& each) { return each.name == wanted; });
  }

  /// The valid value of the attribute of that name or, failing that, of the child element.
  const XmlValue* value(std::string_view wanted) const;

  std::string text_or(std::string_view wanted, std::string_view otherwise = "") const;
  float number_or(std::string_view wanted, float otherwise) const;
  std::optional<Time> time(std::string_view wanted) const;

  /// Gives an element that no file spells out an attribute, which stands where the element does.
  XmlElement& set(std::string_view wanted, std::string text);
  void remove(std::string_view attribute_name);
};

}  // namespace troupe
