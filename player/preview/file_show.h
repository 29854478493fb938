#pragma once

#include "player/preview/options.h"
#include "player/preview/show.h"

namespace troupe::preview {

/// Compiles the file as it now stands.
using Recompile = std::function<Compilation()>;

/// Shows a file, and again each time that anything it reads is saved. All but `path` outlast the show.
std::unique_ptr<Show> show_file(const Path& path, Recompile compile, const Compiler& compiler,
                                const Options& options);

}  // namespace troupe::preview
