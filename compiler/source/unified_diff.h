#pragma once

#include "compiler/source/revision.h"

namespace troupe {

/// The file's own bytes, for `patch -p1` or `git apply` in the working folder. Empty if nothing changed.
std::string unified_diff(const Revision& revision);

}  // namespace troupe
