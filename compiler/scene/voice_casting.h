#pragma once

#include "compiler/aml/lowering.h"

namespace troupe {

/// Those who name a voice have it. Each of the others has the one that its id leads to or, where somebody
/// else has that, the next that is free. The order of the actors plays no part.
void give_voices(const XmlElement& scene, Lowering& lowering);

}  // namespace troupe
