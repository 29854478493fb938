#pragma once

#include "compiler/aml/lowering.h"

namespace troupe {

/// A line or an action, with the places among the draft's cues of the cue that it starts with and the one
/// that it ends with.
struct ScriptedBeat {
  const XmlElement* element;
  const XmlElement* opens;  ///< The `<Dialogue>` whose first beat it is, or null.
  std::size_t first = 0;
  std::size_t last = 0;

  bool is_line() const { return element->name == "Line"; }
  bool is_meanwhile() const { return element->text_or("meanwhile") == "true"; }

  /// Whether the author has said when it starts.
  bool is_timed() const {
    return element->value("start") != nullptr || element->value("gap") != nullptr ||
           (opens != nullptr && opens->value("start") != nullptr);
  }
};

}  // namespace troupe
