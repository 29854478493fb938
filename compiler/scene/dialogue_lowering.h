#pragma once

#include "compiler/aml/lowering.h"

namespace troupe {

/// Speaks the lines of every `<Dialogue>`, and ties each to the one before.
void lower_dialogue(const XmlElement& scene, Lowering& lowering);

/// A `<Dialogue>` by itself, which starts at once.
void lower_live_dialogue(const XmlElement& dialogue, Lowering& lowering);

}  // namespace troupe
