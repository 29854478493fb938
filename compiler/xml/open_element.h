#pragma once

#include "compiler/xml/element.h"
#include "compiler/xml/rules.h"

namespace troupe {

/// An element whose end tag has not come yet.
struct OpenElement {
  XmlElement element;
  Span start_tag;
  const ElementRule* rule = nullptr;  ///< Null where no schema knows it.
  std::vector<Span> allowances;       ///< The comments that cover it.

  /// The rule for a child of that name; null if it takes none.
  const ElementRule* rule_of_child(std::string_view name) const { return child_rule(rule, name); }
};

inline bool has_text(const XmlElement& element) {
  return element.content.span.begin < element.content.span.end;
}

}  // namespace troupe
