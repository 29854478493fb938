#pragma once

#include "compiler/source/diagnostics.h"
#include "compiler/xml/element.h"

/// What `.roles` and `.demeanour` share. Each line is parsed by itself, so a fault never reaches the next.
namespace troupe::rule_text {

/// A part of a line: a rule of the grammar with its parts, or a token.
struct Node {
  std::string kind;  ///< The rule's name; for a token, its text in lower case and in single quotes.
  Span span;
  std::vector<Node> parts;

  /// Null where it has none.
  const Node* part(std::string_view wanted) const;
  std::vector<const Node*> all(std::string_view wanted) const;
  bool has(std::string_view token) const;

  std::string_view written() const { return text_of(span); }

  /// Without any quotation marks.
  XmlValue text() const;

  /// Likewise, and in lower case.
  XmlValue name() const;
};

/// A line that could not be read has this kind. Its one part is the token that it was meant to begin with, if
/// that can be told.
inline constexpr std::string_view broken = "broken";

/// How the lines that begin with a word are written.
struct Form {
  std::string_view opening;
  std::string_view pattern;
};

/// A likely reason why a line cannot be read.
struct Slip {
  std::string_view opening;  ///< Empty for any.
  std::string_view word;     ///< Somewhere in the line; empty for any.
  std::string_view advice;
};

/// The tree, or else the place of the first token that does not fit; an empty one at the end of the line.
struct Parsed {
  Node tree;
  std::optional<Span> fault;
};

struct Language {
  std::string_view extension;
  std::span<const Form> forms;
  std::span<const std::string_view> prefixes;  ///< Words that may stand before an opening.
  Parsed (*parse)(const Span& line);
  std::span<const Slip> slips;
};

/// A Node for each line that is not blank.
std::vector<Node> read_lines(const SourceFile& file, const Language& language, Diagnostics& diagnostics);

}  // namespace troupe::rule_text
