#pragma once

#include "compiler/aml/lowering.h"

namespace troupe {

/// Reads a scene's `<Set>`, `<Prop>` and `<Show>`, once the actors are known, and gives the program its
/// scenery.
void lower_scenery(const XmlElement& scene, Lowering& lowering);

/// Once all actions are lowered: a prop starts in the hand that will give it, or else in the left.
void choose_first_hands(Lowering& lowering);

}  // namespace troupe
