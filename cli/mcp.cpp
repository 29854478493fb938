#include "player/assistant/mcp.h"

#include <unistd.h>

#include "cli/workspace.h"

namespace troupe {

Result<Verdict> mcp_command(const CommandLine& line, PictureWriter write_pictures) {
  const Result<std::unique_ptr<Workspace>> workspace = Workspace::open(line);
  if (!workspace) return workspace.error();
  const Result<> served =
      assistant::serve_tools({(*workspace)->compiler(), line.options.root.value_or("."), write_pictures},
                             program_version(), STDIN_FILENO, STDOUT_FILENO);
  return served ? Result<Verdict>(Verdict::passed) : served.error();
}

}  // namespace troupe
