#pragma once

#include "compiler/aml/lowering.h"

namespace troupe {

/// Warns of each `<Actor>` of a scene who, once placed, stands in furniture or in an earlier actor.
void warn_of_blocked_starts(const XmlElement& scene, const Lowering& lowering);

}  // namespace troupe
