#pragma once

#include "compiler/draft/draft.h"

namespace troupe {

/// Warns, at the first speech of each actor whose avatar cannot move its mouth.
void check_lips(const Draft& draft, Diagnostics& diagnostics);

}  // namespace troupe
