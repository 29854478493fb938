#pragma once

#include "runtime/scenery/carpenter.h"

namespace troupe {

void build_shop(const Carpenter& middle);
void build_bar(const Carpenter& middle);
void build_square(const Carpenter& middle);

}  // namespace troupe
