#pragma once

#include "compiler/aml/lowering.h"

namespace troupe {

/// Gives each actor its start: from `x`, `z`, `heading`, `at`, `sit` and `<Pair>`, or else a place in a
/// formation.
void place_actors(const XmlElement& scene, Lowering& lowering);

}  // namespace troupe
