#pragma once

#include "player/preview/options.h"
#include "player/preview/show.h"

namespace troupe::preview {

/// Shows the running `troupe serve` that the options name. Both arguments outlast the show.
Result<std::unique_ptr<Show>> show_server(const Compiler& compiler, const Options& options);

}  // namespace troupe::preview
