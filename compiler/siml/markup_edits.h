#pragma once

#include "compiler/xml/element.h"

namespace troupe::siml {

using Lines = std::vector<std::string>;

/// Adds an element, with what it holds set in by one step.
void add_within(Lines& lines, std::string start_tag, const Lines& inner, std::string_view name);

/// Changes to a well-formed document that leave its comments and its layout as they are. They may not
/// overlap.
class MarkupEdits {
 public:
  explicit MarkupEdits(const SourceFile& file) : text_(file.text()) {}

  void replace(const Span& span, std::string markup);
  void replace(const XmlElement& element, std::string markup);

  /// With its line, if it is alone on it.
  void remove(const XmlElement& element);

  /// Adds lines at the end of an element, set in one step further than it is. Once for each element.
  void append(const XmlElement& parent, const std::vector<std::string>& lines);

  /// That part of the document, changed.
  std::string apply(std::size_t begin, std::size_t end) const;

 private:
  struct Splice {
    std::size_t begin;
    std::size_t end;
    std::string markup;
  };

  /// Where the spaces and tabs just before that offset begin.
  std::size_t blanks_before(std::size_t offset) const;

  std::string_view text_;
  std::vector<Splice> splices_;
};

/// All the comments in some markup, each followed by `ending`.
std::string comments_in(std::string_view markup, std::string_view ending = "");

/// The offset of the `<` of an element's start tag.
std::size_t start_of(const XmlElement& element);

/// Between its tags; empty and at its end where it has but one.
Span inside_of(const XmlElement& element);

/// As the text of an element or an attribute, in which no parameter is seen.
std::string escaped(std::string_view text);

}  // namespace troupe::siml
