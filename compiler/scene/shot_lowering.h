#pragma once

#include "compiler/aml/lowering.h"

namespace troupe {

/// Reads a scene's `<Shot>` elements.
void lower_shots(const XmlElement& scene, Lowering& lowering);

}  // namespace troupe
