#pragma once

#include "compiler/editor/query.h"

namespace troupe::editor {

/// The values are the protocol's, and choose an icon.
enum class ItemKind : std::uint8_t {
  variable = 6,
  element = 7,
  attribute = 10,
  value = 12,
  keyword = 14,
  file = 17,
  reference = 18
};

struct CompletionItem {
  std::string label;
  ItemKind kind = ItemKind::value;
  std::string detail;
  std::string documentation;
  TextSpan replaced;
  std::string text;
  std::string snippet;  ///< Where there is one, it serves editors that take snippets in place of `text`.
};

std::vector<CompletionItem> completions_at(const Query& query);

}  // namespace troupe::editor
