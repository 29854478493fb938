#include <cstdlib>

#include "compiler/driver/compiler.h"
#include "compiler/source/printing.h"
#include "runtime/base/limits.h"
#include "runtime/motion/performance.h"
#include "runtime/stage/directors.h"
#include "tests/support/places.h"

namespace troupe {
namespace {

/// Compiles bytes as a file of the kind that $TROUPE_FUZZ_KIND names, and performs whatever is accepted.
class FuzzedReader {
 public:
  void read(std::string bytes) {
    files_.add(path_, std::move(bytes));
    Compilation compilation = compiler_.compile(script_for_kind());
    diagnostics_text(compilation.diagnostics);
    diagnostics_json(compilation.diagnostics);
    if (!compilation.program) return;
    // An hour of automatic cues would only time the fuzzer out.
    if (compilation.program->duration < std::chrono::minutes(2)) direct(*compilation.program);
    const Performance performance(std::move(*compilation.program));
    constexpr int moments = 8;
    for (int i = 0; i <= moments; ++i) {
      const Pose pose = performance.pose_at(0, performance.program().duration * i / moments);
      const auto is_finite = [](float value) { return std::isfinite(value); };
      if (!std::ranges::all_of(pose.body, is_finite) || !std::ranges::all_of(pose.face, is_finite))
        std::abort();
    }
  }

 private:
  /// Some kinds are read only where a script names them, or beside a clip.
  Path script_for_kind() {
    const std::string extension = extension_of(path_);
    if (extension == ".bones") {
      Path clip = Path(path_).replace_extension(".bvh");
      files_.add(clip, testing::read_file(samples_ / "assets/squat.bvh"));
      return clip;
    }
    if (extension == ".rules") {
      files_.add(samples_ / "dialogue/en.rules", *files_.read(path_, limits::source_bytes));
      return samples_ / "dialogue.scene";
    }
    const bool is_rhubarbs = extension == ".tsv" || extension == ".rhubarb";
    if (!is_rhubarbs && extension != ".ogg") return path_;
    const std::string name = path_.filename();
    const std::string sources =
        is_rhubarbs ? "audio='assets/morning.ogg' timings='" + name : "audio='" + name;
    Path script = samples_ / "naming.aml";
    files_.add(script, "<AML><FA><TTS " + sources + "'><Text>Good morning.</Text></TTS></FA></AML>");
    return script;
  }

  const char* kind_ = std::getenv("TROUPE_FUZZ_KIND");
  Path stdlib_ = testing::source_folder() / "stdlib";
  Path samples_ = testing::source_folder() / "samples";
  Path path_ = samples_ / (std::string("fuzzed.") + (kind_ != nullptr ? kind_ : "aml"));
  Disk disk_{{stdlib_, samples_}};
  OverlayFiles files_{disk_};
  EstimatedVoices voices_;
  Compiler compiler_{{.stdlib = stdlib_}, files_, voices_};
};

}  // namespace
}  // namespace troupe

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  static troupe::FuzzedReader reader;
  reader.read(std::string(data, size));
  return 0;
}
