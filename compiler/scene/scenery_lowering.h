#pragma once

#include "compiler/aml/lowering.h"

namespace troupe {

/// Reads a scene's `<Set>`, `<Prop>` and `<Show>`, once the actors are known, and gives the program its
/// scenery.
void lower_scenery(const XmlElement& scene, Lowering& lowering);

}  // namespace troupe
