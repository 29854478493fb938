#include <fmt/core.h>
#include <mutex>
#include <nlohmann/json.hpp>

#include "libtroupe/states.h"

namespace troupe {
inline namespace v1 {
namespace {

/// A compiler starts and stops Xerces, which lets only one thread do so at a time.
class GuardedCompiler {
 public:
  GuardedCompiler(inner::CompileOptions options, const FileSystem& files, const Voices& voices,
                  const std::vector<Code>& allowed) {
    const std::lock_guard lock(turns());
    compiler_.emplace(std::move(options), files, voices, allowed);
  }
  GuardedCompiler(const GuardedCompiler&) = delete;
  GuardedCompiler& operator=(const GuardedCompiler&) = delete;
  ~GuardedCompiler() {
    const std::lock_guard lock(turns());
    compiler_.reset();
  }

  const Compiler& get() const { return *compiler_; }

 private:
  static std::mutex& turns() {
    static std::mutex mutex;
    return mutex;
  }

  std::optional<Compiler> compiler_;
};

Diagnostic public_diagnostic(const inner::Diagnostic& found) {
  const CodeInfo& info = info_of(found.code);
  const Location& place = found.location;
  return {.is_error = info.severity == Severity::error,
          .code = std::string(info.name),
          .message = found.message,
          .file = place.file,
          .line = place.begin.line,
          .column = place.begin.column,
          .end_line = place.end.line,
          .end_column = place.end.column,
          .text = diagnostics_text({&found, 1}),
          .json = nlohmann::ordered_json::parse(diagnostics_json({&found, 1}))["diagnostics"][0].dump()};
}

std::shared_ptr<const Voices> voices_of(const CompileOptions& options, const Path& home,
                                        const InstalledVoices& installed) {
  if (options.estimate_speech) return std::make_shared<EstimatedVoices>();
  return std::make_shared<SynthesisedVoices>(home / "bin/troupe-voice", default_cache(), installed);
}

std::vector<Code> allowed_codes(const CompileOptions& options) {
  std::vector<Code> codes;
  for (const std::string& name : options.allowed) {
    const std::optional<Code> code = code_named(name);
    if (!code || info_of(*code).severity == Severity::error)
      throw std::invalid_argument(fmt::format("only warnings can be allowed, and '{}' is not one", name));
    codes.push_back(*code);
  }
  return codes;
}

/// The files, voices and settings that some options come to.
struct Surroundings {
  explicit Surroundings(const CompileOptions& options)
      : home(real_path(options.home.empty() ? program_folder().parent_path() : options.home)),
        stdlib(real_path(home / "share/troupe/stdlib")),
        disk(options.root ? Disk({*options.root, stdlib}) : Disk()),
        files(disk),
        allowed(allowed_codes(options)) {
    if (Disk().kind(stdlib) != PathKind::folder) {
      throw Failure(fmt::format("the standard library is missing from '{}'; set CompileOptions::home",
                                stdlib.string()));
    }
    const Result<VoiceSettings> choice =
        voice_settings_of_user(options.basic_voices ? std::optional(DefaultVoices::basic) : std::nullopt);
    if (!choice) throw Failure(choice.error().message);
    voices = voices_of(options, home, choice->installed);
    settings = {.stdlib = stdlib,
                .include_folders = options.include_folders,
                .defines = options.defines,
                .root = options.root,
                .avatar = options.avatar,
                .scene = options.scene,
                .seed = options.seed,
                .voices = *choice,
                .estimated_speech = options.estimate_speech};
  }

  /// `inputs` are the files or folders that the caller named.
  GuardedCompiler compiler_for(std::span<const Path> inputs) {
    settings.given = folders_given(settings, inputs);
    return {settings, files, *voices, allowed};
  }

  std::vector<Diagnostic> findings(std::span<const inner::Compilation> compilations,
                                   const Path& input) const {
    std::vector<inner::Diagnostic> all = merged_diagnostics(compilations);
    std::ranges::copy(unused_define_warnings(compilations, input), std::back_inserter(all));
    std::vector<Diagnostic> found;
    for (const inner::Diagnostic& each : all) {
      if (each.code == Code::speech_failed) throw Failure(each.message);
      if (std::ranges::count(allowed, each.code) == 0) found.push_back(public_diagnostic(each));
    }
    return found;
  }

  Path home;
  Path stdlib;
  Disk disk;
  OverlayFiles files;
  std::vector<Code> allowed;
  std::shared_ptr<const Voices> voices;
  inner::CompileOptions settings;
};

Compilation compile_input(const Path& file, std::optional<std::string_view> text,
                          const CompileOptions& options) {
  Surroundings around(options);
  if (text) around.files.add(file, std::string(*text));
  inner::Compilation compiled = around.compiler_for({&file, 1}).get().compile(file);
  Compilation result{.diagnostics = around.findings({&compiled, 1}, file)};
  if (compiled.program) {
    result.program =
        Access::program(std::make_shared<inner::Program>(std::move(*compiled.program)), around.voices);
  }
  return result;
}

std::vector<Diagnostic> check_inputs(const std::vector<Path>& paths, std::optional<std::string_view> text,
                                     const CompileOptions& options) {
  if (paths.empty()) throw std::invalid_argument("there is nothing to check");
  Surroundings around(options);
  around.settings.reports_unused = true;
  if (text) around.files.add(paths.front(), std::string(*text));
  Result<std::vector<Path>> scripts = find_scripts(paths, around.files);
  if (!scripts) throw std::invalid_argument(scripts.error().message);
  ScriptBatch batch(std::move(*scripts));
  batch.check(around.compiler_for(paths).get());
  return around.findings(batch.compilations, paths.front());
}

}  // namespace

Compilation compile_file(const std::filesystem::path& file, const CompileOptions& options) {
  return compile_input(file, std::nullopt, options);
}

Compilation compile_text(std::string_view text, const CompileOptions& options,
                         const std::filesystem::path& file) {
  return compile_input(options.root.value_or("") / file, text, options);
}

std::vector<Diagnostic> check_files(const std::vector<std::filesystem::path>& paths,
                                    const CompileOptions& options) {
  return check_inputs(paths, std::nullopt, options);
}

std::vector<Diagnostic> check_text(std::string_view text, const CompileOptions& options,
                                   const std::filesystem::path& file) {
  return check_inputs({options.root.value_or("") / file}, text, options);
}

}  // namespace v1
}  // namespace troupe
