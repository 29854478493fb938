#include <fmt/core.h>
#include <set>

#include "cli/workspace.h"
#include "player/export/outputs.h"
#include "player/export/variants.h"
#include "runtime/base/limits.h"

namespace troupe {
namespace {

/// The renders of one `--each`.
class Series {
 public:
  Series(const CommandLine& line, const Workspace& workspace, std::string bytes)
      : line_(line), workspace_(workspace), file_(*line.table, bytes), table_(read_csv(std::move(bytes))) {}

  Result<Verdict> render_all(PictureWriter write_pictures) {
    if (!table_) return refuse(table_.error());
    if (table_->rows.empty())
      return refuse(error_at(table_->columns.line, "the table has no row below its header"));
    for (const std::string& name : table_->columns.values) {
      if (line_.options.defines.contains(name))
        return usage_error(fmt::format("'{}' is given both by -D and as a column of the table", name));
    }
    const Result<std::vector<Variant>> variants = variants_of(*table_, line_.render.outputs);
    if (!variants) return variants.error();
    // Every row is compiled once before any is drawn, so that a slip in the last wastes no hours.
    if (Result<Verdict> verdict = check_all(*variants); !has_passed(verdict)) return verdict;
    for (const Variant& variant : *variants) {
      Compilation compilation = workspace_.compile(line_.inputs.front(), variant.values, matched_);
      if (!compilation.program) return workspace_.judge(compilation);
      if (Result<> done = workspace_.render(std::move(compilation), variant.outputs, write_pictures); !done) {
        return Error{fmt::format("{}:{}: {}", file_.path().string(), variant.line, done.error().message),
                     done.error().fault};
      }
    }
    return Verdict::passed;
  }

 private:
  Result<Verdict> refuse(const Error& error) const {
    Diagnostics diagnostics;
    error.line > 0 ? diagnostics.report(Code::malformed_file, file_.line(error.line), error.message)
                   : diagnostics.report(Code::malformed_file, file_.path(), error.message);
    const Compilation reading{.diagnostics = diagnostics.sorted()};
    return workspace_.judge(reading);
  }

  bool is_in_outputs(const std::string& column) const {
    return std::ranges::any_of(line_.render.outputs, [&](const Path& output) {
      return output.native().find('{' + column + '}') != std::string::npos;
    });
  }

  Result<Verdict> check_all(const std::vector<Variant>& variants) {
    Compilation all;
    std::set<std::tuple<Path, int, std::string>> said;
    std::map<std::string, std::size_t> unused_by;
    std::set<Path> inputs = {file_.path()};
    std::vector<Path> outputs;
    for (const Variant& variant : variants) {
      Compilation compilation = workspace_.compile(line_.inputs.front(), variant.values);
      if (compilation.program) matched_.add(*compilation.program);
      for (Diagnostic& found : compilation.diagnostics) {
        if (said.emplace(found.location.file, found.location.begin.line, found.message).second)
          all.diagnostics.push_back(found.note(file_.line(variant.line), "with the values of this row"));
      }
      for (const std::string& name : compilation.unused_defines) ++unused_by[name];
      inputs.insert(compilation.inputs.begin(), compilation.inputs.end());
      outputs.insert(outputs.end(), variant.outputs.begin(), variant.outputs.end());
    }
    Diagnostics of_table;
    for (const auto& [name, rows] : unused_by) {
      if (rows < variants.size() || is_in_outputs(name)) continue;
      if (line_.options.defines.contains(name)) {
        all.unused_defines.push_back(name);
      } else {
        of_table.report(
            Code::unused_define, file_.line(table_->columns.line),
            fmt::format("the column '{0}' is not used: no value holds ${{{0}}}, and no output {{{0}}}",
                        name));
      }
    }
    std::ranges::copy(of_table.sorted(), std::back_inserter(all.diagnostics));
    Result<Verdict> verdict = workspace_.judge(all);
    if (!has_passed(verdict)) return verdict;
    const Result<> writable = check_writable(outputs, {inputs.begin(), inputs.end()});
    return writable ? verdict : writable.error();
  }

  const CommandLine& line_;
  const Workspace& workspace_;
  SourceFile file_;
  Result<CsvTable> table_;
  MatchedSpeech matched_;
};

}  // namespace

Result<Verdict> render_each_command(const CommandLine& line, PictureWriter write_pictures) {
  const Result<std::unique_ptr<Workspace>> workspace = Workspace::open(line);
  if (!workspace) return workspace.error();
  Result<std::string> bytes = Disk().read(*line.table, limits::source_bytes);
  if (!bytes) return bytes.error();
  return Series(line, **workspace, std::move(*bytes)).render_all(write_pictures);
}

}  // namespace troupe
