#pragma once

#include "runtime/motion/performance.h"
#include "runtime/scenery/stool.h"

namespace troupe {

/// A stool at each place where an actor sits down and the scene has no seat.
std::vector<Stool> stools_of(const Performance& performance);

}  // namespace troupe
