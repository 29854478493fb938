#pragma once

#include "cli/workspace.h"
#include "compiler/driver/script_batch.h"

namespace troupe {

/// Whether standard output takes a diff or a repaired text, and so no diagnostics.
bool prints_repair(const CommandLine& line);

/// Does `--fix` or `--diff`, and leaves in the batch what remains. A diff that is not empty is a failure.
Result<Verdict> repair_scripts(const CommandLine& line, const Workspace& workspace, ScriptBatch& batch);

}  // namespace troupe
