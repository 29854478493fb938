#pragma once

#include "compiler/editor/query.h"

namespace troupe::editor {

enum class NameKind : std::uint8_t {
  none,
  keyword,
  listed,  ///< Of a kind that `troupe list` gives.
  lexeme,
  actor,
  prop,
  place,
  seat,
  cue,
  point,
  parameter,
  file,
};

/// The word at the cursor, and what may stand in its place.
struct Slot {
  TextSpan word;
  std::array<NameKind, 3> kinds{};
  std::string_view variety;  ///< The kind of vocabulary or of lexeme, or the extensions of files.
  std::vector<std::string> keywords;
  std::string qualifier;  ///< The cue before a point, or the folder before a file.
};

/// Nothing unless the cursor is in a value, or in a word of a `.rules` file or an allowance.
std::optional<Slot> slot_at(const Query& query);

/// Whether an element is part of a BML block.
bool is_in_bml(const Element& element);

}  // namespace troupe::editor
