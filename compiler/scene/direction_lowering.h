#pragma once

#include "compiler/aml/lowering.h"
#include "runtime/program/direction.h"

namespace troupe {

/// Loads what the directors will need, once all cues are known.
void lower_direction(const XmlElement& scene, Direction direction, Lowering& lowering);

}  // namespace troupe
