#include <fmt/core.h>
#include <unistd.h>

#include "cli/workspace.h"
#include "compiler/driver/script_search.h"
#include "runtime/avatar/avatar.h"
#include "runtime/base/parallel.h"

namespace troupe {
namespace {

/// Empty unless the file that was checked is itself an avatar.
std::string avatar_report(const Path& path, const Compilation& compilation) {
  if (!compilation.program) return "";
  for (const AvatarAsset& asset : compilation.program->library.avatars) {
    if (asset.file.path == path) return fmt::format("{}: {}", path.string(), asset.avatar->report);
  }
  return "";
}

}  // namespace

Result<Verdict> check_command(const CommandLine& line) {
  const Result<std::unique_ptr<Workspace>> workspace = Workspace::open(line);
  if (!workspace) return workspace.error();
  const Result<std::vector<Path>> scripts = find_scripts(line.inputs, (*workspace)->files());
  if (!scripts) return scripts.error();
  std::vector<Compilation> compilations(scripts->size());
  std::vector<std::string> reports(scripts->size());
  for_each_in_parallel(scripts->size(), line.options.jobs, [&](std::size_t i) {
    compilations[i] = (*workspace)->compile((*scripts)[i]);
    reports[i] = avatar_report((*scripts)[i], compilations[i]);
    compilations[i].program.reset();
  });
  for (const std::string& report : reports) {
    if (Result<Verdict> printed = print_result(line.format == ReportFormat::json || line.quiet ? "" : report);
        !printed)
      return printed;
  }
  Result<Verdict> verdict = (*workspace)->judge(compilations, true);
  if (verdict && *verdict == Verdict::passed && !line.quiet && isatty(STDERR_FILENO) != 0) {
    print_message(fmt::format("No errors in {} file{}.\n", scripts->size(), scripts->size() == 1 ? "" : "s"));
  }
  return verdict;
}

}  // namespace troupe
