#pragma once

#include "compiler/editor/query.h"

namespace troupe::editor {

struct Hover {
  TextSpan span;
  std::string title;
  std::vector<std::string> paragraphs;  ///< Plain text.
};

std::optional<Hover> hover_at(const Query& query);

/// In Markdown, what an author wrote stays text.
std::string hover_text(const Hover& hover, bool markdown);

}  // namespace troupe::editor
