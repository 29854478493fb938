#pragma once

#include "player/preview/options.h"
#include "player/preview/show.h"

namespace troupe::window {

/// Plays a show until the user closes its window. With no display, it fails with a machine error.
Result<> open(const preview::ShowMaker& make_show, const Compiler& compiler, const preview::Options& options);

}  // namespace troupe::window
