#include "compiler/driver/own_outputs.h"

#include <fmt/core.h>

#include "runtime/base/limits.h"
#include "runtime/formats/fap_file.h"
#include "runtime/sound/sound_file.h"

namespace troupe {
namespace {

void report_outside(Diagnostic& diagnostic) { diagnostic.hint("--root names a wider folder"); }

std::string_view folder_words(const CompileOptions& options) {
  return options.root ? "the folder given by --root" : "the script's own folder";
}

/// Whether a file is there that an earlier render cannot have written. `--root` is the user's leave to
/// replace it.
bool is_users_file(const Path& output, const CompileOptions& options) {
  if (std::error_code absent; options.root || !std::filesystem::is_regular_file(output, absent)) return false;
  const Result<std::string> bytes = Disk().read(output, limits::asset_bytes);
  if (!bytes || bytes->empty()) return !bytes;
  if (extension_of(output) == ".wav")
    return !bytes->starts_with(
        wav_header((bytes->size() - std::min(bytes->size(), wav_header(0).size())) / 2));
  // The version and the name come before the rate.
  const std::string header = fap_header({output.stem(), FrameRate(), 0});
  return !bytes->starts_with(header.substr(0, header.find(' ', header.find(' ') + 1) + 1));
}

constexpr std::string_view users_file_words =
    "is there already, and no render wrote it; remove it, or choose another name";

}  // namespace

void check_own_outputs(const Draft& draft, const Path& script, const FrontEnd& front_end) {
  const CompileOptions& options = front_end.options;
  std::set<Path> named;
  for (const DraftCue& each : draft.cues) {
    const auto* speech = std::get_if<SpeechAction>(&each.cue.action);
    if (speech == nullptr) continue;
    for (const std::optional<Path>& output : {speech->output_fap, speech->output_wav}) {
      if (!output) continue;
      const auto refuse = [&](Code code, std::string_view reason) -> Diagnostic& {
        return front_end.diagnostics.report(code, each.span,
                                            fmt::format("'{}' {}", output->string(), reason));
      };
      const Path real = real_path(*output);
      if (!may_write(options, script, *output) && !may_write(options, each.span.file->path(), *output)) {
        report_outside(refuse(Code::outside_root, fmt::format("is not within {}", folder_words(options))));
      } else if (!named.insert(real).second) {
        refuse(Code::conflicting_values, "would be written twice");
      } else if (std::ranges::count(front_end.assets.inputs(), real, real_path) > 0) {
        refuse(Code::conflicting_values, "is also an input, and would be overwritten");
      } else if (is_users_file(*output, options)) {
        refuse(Code::conflicting_values, users_file_words);
      } else if (front_end.assets.files().kind(output->parent_path() / ".") != PathKind::folder) {
        refuse(Code::missing_file, "cannot be written, since its folder does not exist");
      }
    }
  }
}

void drop_outside_outputs(Program& program, const Path& path, const FrontEnd& front_end) {
  const CompileOptions& options = front_end.options;
  for (Actor& actor : program.actors) {
    for (Cue& cue : actor.cues) {
      auto* speech = std::get_if<SpeechAction>(&cue.action);
      if (speech == nullptr) continue;
      for (std::optional<Path>* output : {&speech->output_fap, &speech->output_wav}) {
        if (!*output) continue;
        const std::string name = (*output)->string();
        if (!may_write(options, path, name)) {
          report_outside(front_end.diagnostics.report(
              options.root ? Code::outside_root : Code::unwritten_output, path,
              fmt::format("'{}' is not written, since it is not within {}", name, folder_words(options))));
          output->reset();
        } else if (is_users_file(name, options)) {
          front_end.diagnostics.report(Code::unwritten_output, path,
                                       fmt::format("'{}' {}", name, users_file_words));
          output->reset();
        }
      }
    }
  }
}

}  // namespace troupe
