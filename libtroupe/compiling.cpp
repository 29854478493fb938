#include <fmt/core.h>
#include <mutex>

#include "libtroupe/states.h"

namespace troupe {
inline namespace v1 {
namespace {

/// A compiler starts and stops Xerces, which lets only one thread do so at a time.
class GuardedCompiler {
 public:
  GuardedCompiler(inner::CompileOptions options, const FileSystem& files, const Voices& voices) {
    const std::lock_guard lock(turns());
    compiler_.emplace(std::move(options), files, voices);
  }
  GuardedCompiler(const GuardedCompiler&) = delete;
  GuardedCompiler& operator=(const GuardedCompiler&) = delete;
  ~GuardedCompiler() {
    const std::lock_guard lock(turns());
    compiler_.reset();
  }

  inner::Compilation compile(const Path& file) const { return compiler_->compile(file); }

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
          .text = diagnostics_text({&found, 1})};
}

std::shared_ptr<const Voices> voices_of(const CompileOptions& options, const Path& home,
                                        const InstalledVoices& installed) {
  if (options.estimate_speech) return std::make_shared<EstimatedVoices>();
  return std::make_shared<SynthesisedVoices>(home / "bin/troupe-voice", default_cache(), installed);
}

Compilation compile_input(const Path& file, std::optional<std::string_view> text,
                          const CompileOptions& options) {
  const Path home = real_path(options.home.empty() ? program_folder().parent_path() : options.home);
  const Path stdlib = real_path(home / "share/troupe/stdlib");
  if (Disk().kind(stdlib) != PathKind::folder) {
    throw Failure(
        fmt::format("the standard library is missing from '{}'; set CompileOptions::home", stdlib.string()));
  }
  const Disk disk = options.root ? Disk({*options.root, stdlib}) : Disk();
  OverlayFiles files(disk);
  if (text) files.add(file, std::string(*text));
  const Result<VoiceSettings> choice =
      voice_settings_of_user(options.basic_voices ? std::optional(DefaultVoices::basic) : std::nullopt);
  if (!choice) throw Failure(choice.error().message);
  std::shared_ptr<const Voices> voices = voices_of(options, home, choice->installed);
  inner::CompileOptions settings{.stdlib = stdlib,
                                 .include_folders = options.include_folders,
                                 .defines = options.defines,
                                 .root = options.root,
                                 .avatar = options.avatar,
                                 .seed = options.seed,
                                 .voices = *choice,
                                 .estimated_speech = options.estimate_speech};
  settings.scene = options.scene;
  settings.given = folders_given(settings, {&file, 1});
  const GuardedCompiler compiler(std::move(settings), files, *voices);
  inner::Compilation compiled = compiler.compile(file);
  std::ranges::copy(unused_define_warnings({&compiled, 1}, file), std::back_inserter(compiled.diagnostics));

  Compilation result;
  for (const inner::Diagnostic& found : compiled.diagnostics) {
    if (found.code == Code::speech_failed) throw Failure(found.message);
    result.diagnostics.push_back(public_diagnostic(found));
  }
  if (compiled.program) {
    result.program =
        Access::program(std::make_shared<inner::Program>(std::move(*compiled.program)), std::move(voices));
  }
  return result;
}

}  // namespace

Compilation compile_file(const std::filesystem::path& file, const CompileOptions& options) {
  return compile_input(file, std::nullopt, options);
}

Compilation compile_text(std::string_view text, const CompileOptions& options,
                         const std::filesystem::path& file) {
  return compile_input(options.root.value_or("") / file, text, options);
}

}  // namespace v1
}  // namespace troupe
