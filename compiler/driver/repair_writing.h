#pragma once

#include "compiler/draft/options.h"
#include "compiler/source/revision.h"

namespace troupe {

/// Whether it is a plain file that its owner may write, in a folder that the user gave and within any root,
/// and not in the standard library.
bool is_repairable(const Path& path, const CompileOptions& options);

/// Replaces no file until all have been written. Modes, owners and links stay as they are.
Result<> write_revisions(std::span<const Revision* const> revisions);

}  // namespace troupe
