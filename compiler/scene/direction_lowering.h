#pragma once

#include "compiler/aml/lowering.h"

namespace troupe {

/// Loads what the directors will need, once all cues are known.
void lower_direction(const XmlElement& scene, Lowering& lowering);

}  // namespace troupe
