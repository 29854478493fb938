#include "cli/workspace.h"

namespace troupe {

Result<Verdict> explain_command(const CommandLine& /*line*/) { return usage_error("not built yet"); }

}  // namespace troupe
