#include <fmt/core.h>

#include "cli/workspace.h"
#include "compiler/editor/file_watch.h"
#include "player/export/variants.h"
#include "runtime/base/limits.h"

namespace troupe {
namespace {

/// The rows of `--each`, which may each name other files. The render reports what is wrong with the table.
std::vector<Variant> readable_variants(const CommandLine& line) {
  if (!line.table) return {};
  Result<std::string> bytes = Disk().read(*line.table, limits::source_bytes);
  const Result<CsvTable> table = bytes ? read_csv(std::move(*bytes)) : bytes.error();
  Result<std::vector<Variant>> variants = table ? variants_of(*table, line.render.outputs) : table.error();
  return variants ? std::move(*variants) : std::vector<Variant>();
}

/// Begins before the render reads anything, so that a save during it is not missed.
Result<editor::FileWatch> watch_inputs(const CommandLine& line) {
  editor::FileWatch watch;
  watch.add(line.inputs.front());
  if (line.table) watch.add(*line.table);
  const Result<std::unique_ptr<Workspace>> workspace = Workspace::open(line);
  if (!workspace) return workspace.error();
  const auto add_with = [&](const std::map<std::string, std::string>& values) {
    CompileOptions options = (*workspace)->compiler().options();
    options.defines.insert(values.begin(), values.end());
    watch.add_script(line.inputs.front(), std::move(options), (*workspace)->files());
  };
  if (!line.table) add_with({});
  for (const Variant& variant : readable_variants(line)) add_with(variant.values);
  return watch;
}

}  // namespace

Result<Verdict> watch_command(const CommandLine& line, PictureWriter write_pictures) {
  std::error_code absent;
  if (line.inputs.front() == "-" || std::filesystem::is_other(line.inputs.front(), absent))
    return usage_error("--watch needs a file that can be saved again, not standard input or a pipe");
  for (;;) {
    Result<editor::FileWatch> watch = watch_inputs(line);
    if (!watch) return watch.error();
    Result<Verdict> verdict =
        line.table ? render_each_command(line, write_pictures) : render_command(line, write_pictures);
    if (!verdict && verdict.error().fault == Fault::machine) return verdict;
    // The next save may mend even a wrong command line, such as a time past the end.
    if (!verdict) print_error(verdict.error());
    const bool rendered = verdict && *verdict == Verdict::passed;
    if (!line.quiet) {
      Result<Verdict> printed =
          print_result(fmt::format("{} {}; waiting for a change\n",
                                   rendered ? "Rendered" : "Not rendered:", line.inputs.front().string()));
      if (!printed) return printed;
    }
    watch->wait();
  }
}

}  // namespace troupe
