#pragma once

#include "compiler/draft/options.h"
#include "compiler/source/diagnostics.h"

namespace troupe {

/// Takes out of the diagnostics all text that may come from a file outside the folders that the user gave.
/// Their codes and places stay. `inputs` are the files that were read.
void redact(std::vector<Diagnostic>& diagnostics, std::span<const Path> inputs, const CompileOptions& options,
            const FileSystem& files);

}  // namespace troupe
