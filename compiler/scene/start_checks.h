#pragma once

#include "compiler/aml/lowering.h"

namespace troupe {

/// Once a scene's actors are placed, warns of each who stands in furniture. One who stands in another actor
/// is warned of, and moved to the nearest free spot.
void check_starts(const XmlElement& scene, Lowering& lowering);

}  // namespace troupe
