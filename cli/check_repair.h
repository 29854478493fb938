#pragma once

#include "cli/workspace.h"
#include "compiler/driver/survey.h"

namespace troupe {

/// Whether standard output takes a diff or a repaired text, and so no diagnostics.
bool prints_repair(const CommandLine& line);

/// Does `--fix` or `--diff`, and leaves in the survey what remains. A diff that is not empty is a failure.
Result<Verdict> repair_scripts(const CommandLine& line, const Workspace& workspace, Survey& survey);

}  // namespace troupe
