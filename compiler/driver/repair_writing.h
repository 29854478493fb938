#pragma once

#include "compiler/source/revision.h"

namespace troupe {

/// Whether it is a plain file that its owner may write, within `root` and not in the standard library.
bool is_repairable(const Path& path, const Path& stdlib, const std::optional<Path>& root);

/// Replaces no file until all have been written. Modes, owners and symbolic links stay as they are.
Result<> write_revisions(std::span<const Revision* const> revisions);

}  // namespace troupe
