#include <fmt/core.h>
#include <unistd.h>

#include "cli/check_repair.h"
#include "compiler/driver/script_search.h"
#include "compiler/source/baseline.h"
#include "player/export/outputs.h"
#include "runtime/base/limits.h"
#include "runtime/formats/depfile.h"

namespace troupe {
namespace {

Result<> check_check_flags(const CommandLine& line) {
  const CheckRequest& request = line.check;
  if (request.diff && (line.depfile || request.new_baseline))
    return usage_error("--diff writes nothing, so it does not go with --depfile or --write-baseline");
  if (request.fix && line.inputs.size() > 1 && std::ranges::count(line.inputs, "-") > 0)
    return usage_error("with --fix, standard input is checked alone, since its repaired text is the result");
  Result<> replaceable;
  if (line.depfile) replaceable = check_replaceable(*line.depfile, "depfile", is_depfile);
  if (replaceable && request.new_baseline)
    replaceable = check_replaceable(*request.new_baseline, "baseline", is_baseline);
  return replaceable;
}

/// Nothing where none is asked for, or where it is wrong, which `problems` then tells.
std::optional<Baseline> load_baseline(const CheckRequest& request, Diagnostics& problems) {
  if (!request.baseline || request.new_baseline) return std::nullopt;
  const Path& path = *request.baseline;
  Result<std::string> bytes = Disk().read(path, limits::source_bytes);
  if (bytes) return Baseline::read(SourceFile(path, std::move(*bytes)), problems);
  problems
      .report(Disk().kind(path) == PathKind::missing ? Code::missing_file : Code::unreadable_file, path,
              bytes.error().message)
      .hint("--write-baseline makes a baseline");
  return std::nullopt;
}

std::vector<Path> check_inputs(const CommandLine& line, const ScriptBatch& batch) {
  std::vector<Path> inputs = batch.inputs();
  if (line.check.baseline && !line.check.new_baseline) inputs.push_back(*line.check.baseline);
  return inputs;
}

Result<> check_check_outputs(const CommandLine& line, const ScriptBatch& batch) {
  std::vector<Path> outputs;
  if (line.depfile) outputs.push_back(*line.depfile);
  if (line.check.new_baseline) outputs.push_back(*line.check.new_baseline);
  return outputs.empty() ? Result<>() : check_writable(outputs, check_inputs(line, batch));
}

void tell_user(const CommandLine& line, std::string_view text) {
  if (!line.quiet && isatty(STDERR_FILENO) != 0) print_message(text);
}

Result<Verdict> report_batch(const CommandLine& line, const Workspace& workspace, const ScriptBatch& batch,
                             const std::optional<Baseline>& baseline) {
  const bool as_result = !prints_repair(line);
  for (const std::string& report : batch.model_reports) {
    if (report.empty() || line.format != ReportFormat::text || line.quiet || !as_result) continue;
    if (Result<Verdict> printed = print_result(report); !printed) return printed;
  }
  Result<std::vector<Diagnostic>> found = workspace.findings(batch.compilations);
  if (!found) return found.error();
  if (const std::optional<Path>& path = line.check.new_baseline) {
    if (const Result<> written = write_file(*path, Baseline(*path, *found).text()); !written)
      return written.error();
    tell_user(line, fmt::format("The baseline lists {} diagnostic{}.\n", found->size(),
                                found->size() == 1 ? "" : "s"));
    found->clear();
  }
  if (baseline) baseline->remove_known(*found);
  return workspace.report(std::move(*found), as_result);
}

}  // namespace

Result<Verdict> check_command(const CommandLine& line) {
  if (const Result<> flags = check_check_flags(line); !flags) return flags.error();
  const Result<std::unique_ptr<Workspace>> opened = Workspace::open(line);
  if (!opened) return opened.error();
  const Workspace& workspace = **opened;
  Diagnostics problems;
  const std::optional<Baseline> baseline = load_baseline(line.check, problems);
  if (problems.error_count() > 0) return workspace.report(problems.sorted(), !prints_repair(line));
  Result<std::vector<Path>> scripts =
      find_scripts(line.inputs, workspace.files(), Exclusions(line.check.excludes));
  if (!scripts) return scripts.error();
  std::ranges::replace(*scripts, Path("-"), workspace.standard_input_name());

  ScriptBatch batch(std::move(*scripts));
  batch.check(workspace.compiler());
  if (const Result<> outputs = check_check_outputs(line, batch); !outputs) return outputs.error();
  const Result<Verdict> repaired =
      line.check.fix || line.check.diff ? repair_scripts(line, workspace, batch) : Verdict::passed;
  if (!repaired) return repaired.error();
  Result<Verdict> verdict = report_batch(line, workspace, batch, baseline);
  if (!has_passed(verdict)) return verdict;
  if (*repaired == Verdict::failed) return Verdict::failed;

  if (line.depfile) {
    const Result<> written =
        write_file(*line.depfile, depfile_text(*line.depfile, check_inputs(line, batch)));
    if (!written) return written.error();
  }
  const std::size_t checked = batch.scripts.size();
  if (!line.check.new_baseline)
    tell_user(line, fmt::format("No {}errors in {} file{}.\n", baseline ? "new " : "", checked,
                                checked == 1 ? "" : "s"));
  return verdict;
}

}  // namespace troupe
