#pragma once

#include "player/render/shadows.h"
#include "runtime/figure/stool.h"

namespace troupe {

std::vector<Capsule> capsules_of(const Stool& stool);

}  // namespace troupe
