#include <unistd.h>

#include "cli/workspace.h"
#include "compiler/editor/serving.h"

namespace troupe {

Result<Verdict> lsp_command(const CommandLine& line) {
  const Result<std::unique_ptr<Workspace>> workspace = Workspace::open(line);
  if (!workspace) return workspace.error();
  editor::Toolchain tools((*workspace)->compiler().options(), line.allowed, (*workspace)->files());
  editor::Server server(tools,
                        line.options.root ? std::optional(real_path(*line.options.root)) : std::nullopt);
  if (const Result<> served = editor::serve(server, STDIN_FILENO, STDOUT_FILENO); !served)
    return served.error();
  return server.is_shut_down() ? Verdict::passed : Verdict::failed;
}

}  // namespace troupe
