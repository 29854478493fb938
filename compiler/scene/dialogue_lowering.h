#pragma once

#include "compiler/aml/lowering.h"

namespace troupe {

/// Speaks the lines of every `<Dialogue>`, and ties each to the one before.
void lower_dialogue(const XmlElement& scene, Lowering& lowering);

}  // namespace troupe
