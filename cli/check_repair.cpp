#include "cli/check_repair.h"

#include <fmt/core.h>

#include "compiler/driver/exclusions.h"
#include "compiler/driver/repair.h"
#include "compiler/driver/repair_writing.h"
#include "compiler/source/unified_diff.h"
#include "runtime/base/limits.h"

namespace troupe {
namespace {

bool checks_only_standard_input(const CommandLine& line) {
  return line.inputs.size() == 1 && line.inputs.front() == "-";
}

}  // namespace

bool prints_repair(const CommandLine& line) {
  return line.check.diff || (line.check.fix && checks_only_standard_input(line));
}

Result<Verdict> repair_scripts(const CommandLine& line, const Workspace& workspace, ScriptBatch& batch) {
  const bool piped = checks_only_standard_input(line);
  const Exclusions exclusions(line.check.excludes);
  RepairedFiles files(workspace.files(), [&](const Path& path) {
    if (piped) return path == workspace.standard_input_name();
    const auto excludes_it = [&](const Path& input) {
      return exclusions.exclude(path, PathKind::file, input);
    };
    return is_repairable(path, workspace.compiler().options()) &&
           std::ranges::none_of(line.inputs, excludes_it);
  });
  files.repair(batch, Compiler(workspace.compiler().options(), files, workspace.voices(), line.allowed));
  const std::vector<const Revision*> revisions = files.revisions();
  if (line.check.diff) {
    for (const Revision* revision : revisions) {
      if (Result<Verdict> printed = print_result(unified_diff(*revision)); !printed) return printed;
    }
    return revisions.empty() ? Verdict::passed : Verdict::failed;
  }
  if (piped) {
    const Result<std::string> text = files.read(workspace.standard_input_name(), limits::source_bytes);
    return text ? print_result(*text) : text.error();
  }
  if (const Result<> written = write_revisions(revisions); !written) return written.error();
  for (const Revision* revision : revisions) {
    if (!line.quiet) print_message(fmt::format("Repaired {}\n", revision->path().string()));
  }
  return Verdict::passed;
}

}  // namespace troupe
