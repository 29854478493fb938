#pragma once

#include "compiler/editor/slots.h"

namespace troupe::editor {

/// Something that a value may name.
struct Name {
  std::string text;
  NameKind kind = NameKind::keyword;
  std::string detail;  ///< A few words, such as its kind and its length.
  std::string meaning;
  Path file;                     ///< The file that it stands for, or else...
  const Sheet* sheet = nullptr;  ///< ...the text and the place that define it.
  TextSpan span;
};

/// All that may fill a slot, the nearest first and each once.
std::vector<Name> names_for(const Slot& slot, const Query& query);

/// The one that fills it now.
std::optional<Name> name_in(const Slot& slot, const Query& query);

/// Where the name at the cursor is defined.
std::optional<FileRange> definition_at(const Query& query);

/// Whether an element is one whose `id` times can refer to.
bool is_cue(const Element& element);

bool is_speech(const Element& element);

/// A gesture's category and times.
std::string gesture_detail(std::string_view category, const Phases& phases);

}  // namespace troupe::editor
