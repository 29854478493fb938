#pragma once

#include "runtime/figure/tailor.h"

/// What people at work wear on or over a top.
namespace troupe {

/// A pocket on the left of the chest, with two pens in it.
void add_pen_pocket(Tailor& tailor, const Finish& cloth);

void add_apron(Tailor& tailor, const Finish& cloth, const Proportions& body, Detail detail);
void add_safety_vest(Tailor& tailor, const Finish& cloth, const Proportions& body);

}  // namespace troupe
