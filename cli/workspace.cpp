#include "cli/workspace.h"

#include <fmt/core.h>
#include <unistd.h>
#include <cstring>
#include <mutex>

#include "compiler/draft/assets.h"
#include "compiler/driver/redaction.h"
#include "compiler/driver/script_batch.h"
#include "compiler/driver/script_search.h"
#include "compiler/driver/text_allowances.h"
#include "compiler/source/ci_printing.h"
#include "compiler/source/printing.h"
#include "runtime/base/limits.h"
#include "runtime/base/text.h"
#include "runtime/speech/synthesiser.h"

namespace troupe {
namespace {

std::unique_ptr<Voices> voices_for(const CompileOptions& options) {
  if (options.estimated_speech) return std::make_unique<EstimatedVoices>();
  return std::make_unique<SynthesisedVoices>(program_folder() / "troupe-voice", default_cache(),
                                             options.voices.installed);
}

CompileOptions options_of(const CommandLine& line) {
  CompileOptions options = line.options;
  options.stdlib = stdlib_folder();
  // An editor shows its user's own files, wherever they lie.
  if (line.command == Command::lsp) return options;
  if (!line.quiet && line.format == ReportFormat::text && !options.estimated_speech) {
    options.voices.on_stand_in = [said = std::make_shared<std::once_flag>()](const std::string& advice) {
      std::call_once(*said, [&] { print_message(fmt::format("troupe: note: {}\n", advice)); });
    };
  }
  std::vector<Path> inputs = line.inputs;
  std::ranges::replace(inputs, Path("-"), options.root.value_or("."));
  options.given = folders_given(options, inputs);
  return options;
}

std::string diagnostics_as(ReportFormat format, std::span<const Diagnostic> diagnostics) {
  switch (format) {
    case ReportFormat::json: return diagnostics_json(diagnostics);
    case ReportFormat::sarif: return diagnostics_sarif(diagnostics, program_version());
    case ReportFormat::github: return diagnostics_github(diagnostics);
    case ReportFormat::text: break;
  }
  return diagnostics_text(diagnostics);
}

}  // namespace

Workspace::Workspace(const CommandLine& line)
    : line_(line),
      disk_(line.options.root ? Disk({*line.options.root, stdlib_folder()}) : Disk()),
      files_(disk_),
      voices_(voices_for(line.options)),
      compiler_(options_of(line), files_, *voices_, line.allowed) {}

Result<std::unique_ptr<Workspace>> Workspace::open(const CommandLine& line) {
  std::vector<Path> folders = line.options.include_folders;
  if (line.options.root) folders.push_back(*line.options.root);
  for (const Path& folder : folders) {
    if (Disk().kind(folder) != PathKind::folder)
      return usage_error(fmt::format("there is no folder '{}'", folder.string()));
  }
  if (Disk().kind(stdlib_folder()) != PathKind::folder) {
    return machine_error(fmt::format("the standard library is missing from '{}'", stdlib_folder().string()));
  }
  std::unique_ptr<Workspace> workspace(new Workspace(line));
  for (const Path& input : line.inputs) {
    const bool piped = input == "-";
    // A file named on the command line is the user's choice, so --root does not keep it out.
    if (!piped && (workspace->disk_.permits(input) || Disk().kind(input) != PathKind::file)) continue;
    Result<std::string> bytes = piped ? read_descriptor(STDIN_FILENO, "<stdin>", limits::source_bytes)
                                      : Disk().read(input, limits::asset_bytes);
    if (!bytes) return bytes.error();
    workspace->files_.add(piped ? workspace->standard_input_name() : input, std::move(*bytes));
  }
  return workspace;
}

Path Workspace::standard_input_name() const {
  return (line_.options.root.value_or("") / "<stdin>").lexically_normal();
}

Compilation Workspace::compile(const Path& input) const {
  return compiler_.compile(input == "-" ? standard_input_name() : input);
}

Compilation Workspace::compile_text(std::string_view text) {
  files_.add(standard_input_name(), std::string(text));
  return compile("-");
}

Compilation Workspace::compile(const Path& input, const std::map<std::string, std::string>& values,
                               const MatchedSpeech& matched) const {
  CompileOptions options = compiler_.options();
  options.matched_speech = matched;
  options.defines.insert(values.begin(), values.end());
  return Compiler(std::move(options), files_, *voices_, line_.allowed)
      .compile(input == "-" ? standard_input_name() : input);
}

Result<> Workspace::render(Compilation compilation, std::vector<Path> outputs,
                           PictureWriter write_pictures) const {
  RenderRequest request = line_.render;
  request.outputs = std::move(outputs);
  request.names_own_outputs = true;
  request.show_progress = !line_.quiet && isatty(STDERR_FILENO) != 0;
  return troupe::render(std::move(*compilation.program), request,
                        {files(), voices(), compilation.inputs, write_pictures});
}

Compilation Workspace::load_clips(const std::vector<Path>& paths) const {
  const Schemas schemas;
  Diagnostics diagnostics;
  Documents documents(schemas, diagnostics);
  Assets assets(compiler_.options(), files_, documents, diagnostics);
  for (const Path& path : paths)
    assets.clip_at(path, {std::nullopt, line_.options.animation, line_.options.bones}, {});
  std::deque<SourceFile> text_files;
  read_text_allowances(files_, documents, diagnostics, text_files);
  diagnostics.drop_allowed();
  Compilation loaded{.diagnostics = diagnostics.sorted(),
                     .inputs = {assets.inputs().begin(), assets.inputs().end()}};
  redact(loaded.diagnostics, loaded.inputs, compiler_.options(), files_);
  if (diagnostics.error_count() == 0) loaded.program = Program{.library = std::move(assets.library())};
  return loaded;
}

Result<Verdict> Workspace::judge(const Compilation& compilation) const {
  Result<std::vector<Diagnostic>> found = findings({&compilation, 1});
  return found ? report(std::move(*found), false) : found.error();
}

Result<std::vector<Diagnostic>> Workspace::findings(std::span<const Compilation> compilations) const {
  std::vector<Diagnostic> all = merged_diagnostics(compilations);
  std::ranges::copy(unused_define_warnings(compilations, line_.inputs.front()), std::back_inserter(all));
  // A synthesiser that will not run is no fault of the script, and is said once.
  if (const auto broken = std::ranges::find(all, Code::speech_failed, &Diagnostic::code); broken != all.end())
    return machine_error(broken->message);
  // Not every warning comes from the compiler, which has left out its own.
  std::erase_if(all,
                [&](const Diagnostic& each) { return std::ranges::count(line_.allowed, each.code) > 0; });
  return all;
}

Result<Verdict> Workspace::report(std::vector<Diagnostic> diagnostics, bool as_result) const {
  const bool failed = count(diagnostics, Severity::error) > 0 || (line_.strict && !diagnostics.empty());
  if (line_.quiet && !line_.strict && line_.format == ReportFormat::text) {
    std::erase_if(diagnostics,
                  [](const Diagnostic& each) { return info_of(each.code).severity == Severity::warning; });
  }
  const bool is_expected = as_result || line_.command == Command::check;
  const std::string text =
      is_expected || !diagnostics.empty() ? diagnostics_as(line_.format, diagnostics) : "";
  if (!as_result) {
    print_message(text);
  } else if (Result<Verdict> printed = print_result(text); !printed) {
    return printed;
  }
  return failed ? Verdict::failed : Verdict::passed;
}

Result<> check_replaceable(const Path& path, std::string_view kind, bool (*is_of_kind)(std::string_view)) {
  std::error_code absent;
  const Result<std::string> bytes = std::filesystem::is_regular_file(path, absent)
                                        ? Disk().read(path, limits::source_bytes)
                                        : std::string();
  if (!has_script_extension(path) && bytes && (trim(*bytes).empty() || is_of_kind(*bytes))) return {};
  return usage_error(fmt::format("'{0}' is not a {1}, and is left as it is; give the {1} a name of its own",
                                 path.string(), kind));
}

Path stdlib_folder() { return real_path(program_folder() / "../share/troupe/stdlib"); }

Result<Verdict> print_result(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0)
    return Verdict::passed;
  return machine_error(fmt::format("cannot write to standard output: {}", lower_case(std::strerror(errno))));
}

void print_message(std::string_view text) { std::fwrite(text.data(), 1, text.size(), stderr); }

void print_error(const Error& error) { print_message(fmt::format("troupe: error: {}\n", error.message)); }

}  // namespace troupe
