#pragma once

#include "compiler/draft/assets.h"
#include "runtime/program/direction.h"

namespace troupe {

/// Reads the rules of a `.rules` file, and loads the gestures and faces that they name from `folders` or the
/// library. A rule with an error is reported and left out.
std::vector<DialogueRule> read_rule_table(const SourceFile& file, const SearchPath& folders, Assets& assets,
                                          Diagnostics& diagnostics);

}  // namespace troupe
