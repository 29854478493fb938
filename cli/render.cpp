#include "cli/workspace.h"

namespace troupe {

Result<Verdict> render_command(const CommandLine& line, PictureWriter write_pictures) {
  const Result<std::unique_ptr<Workspace>> workspace = Workspace::open(line);
  if (!workspace) return workspace.error();
  Compilation compilation = (*workspace)->compile(line.inputs.front());
  if (Result<Verdict> verdict = (*workspace)->judge(compilation); !has_passed(verdict)) return verdict;
  const Result<> rendered = (*workspace)->render(std::move(compilation), line.render.outputs, write_pictures);
  return rendered ? Result<Verdict>(Verdict::passed) : rendered.error();
}

}  // namespace troupe
