#include "cli/workspace.h"

namespace troupe {

Result<Verdict> watch_command(const CommandLine& /*line*/, PictureWriter /*write_pictures*/) {
  return usage_error("not built yet");
}

}  // namespace troupe
