#pragma once

#include "player/preview/options.h"
#include "player/preview/show.h"

namespace troupe::window {

/// Plays a show until the user closes its window. Having no display is the machine's fault.
Result<> open(const preview::ShowMaker& make_show, const Compiler& compiler, const preview::Options& options);

}  // namespace troupe::window
