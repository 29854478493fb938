#include <unistd.h>

#include "cli/workspace.h"

namespace troupe {

Result<Verdict> render_command(const CommandLine& line, PictureWriter write_pictures) {
  const Result<std::unique_ptr<Workspace>> workspace = Workspace::open(line);
  if (!workspace) return workspace.error();
  Compilation compilation = (*workspace)->compile(line.inputs.front());
  if (Result<Verdict> verdict = (*workspace)->judge({&compilation, 1}, false);
      !verdict || *verdict == Verdict::failed)
    return verdict;
  RenderRequest request = line.render;
  request.show_progress = !line.quiet && isatty(STDERR_FILENO) != 0;
  const Result<> rendered =
      render(std::move(*compilation.program), request,
             {(*workspace)->files(), (*workspace)->voices(), compilation.inputs, write_pictures});
  return rendered ? Result<Verdict>(Verdict::passed) : rendered.error();
}

}  // namespace troupe
