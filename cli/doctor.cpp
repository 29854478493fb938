#include <fmt/core.h>
#include <unistd.h>

#include "cli/workspace.h"
#include "runtime/base/filter_program.h"
#include "runtime/base/text.h"

namespace troupe {
namespace {

enum class Health : std::uint8_t { works, missing, broken };
constexpr EnumNames<Health, 3> health_names = {{"ok", "missing", "broken"}};

struct Finding {
  std::string_view part;
  Health health = Health::works;
  std::string words;  ///< What it is good for, or how to get it.
};

/// Tries each part of an installation by using it, in a folder that is removed afterwards.
class Examination {
 public:
  explicit Examination(Path folder) : folder_(std::move(folder)) {}
  Examination(const Examination&) = delete;
  Examination& operator=(const Examination&) = delete;
  ~Examination() {
    std::error_code gone;
    std::filesystem::remove_all(folder_, gone);
  }

  std::vector<Finding> findings(const InstalledVoices& voices) const {
    return {tried("checker", succeeds({"check", "--quick"}), "scripts are checked and compiled",
                  fmt::format("the library in '{}' is incomplete; install Troupe again",
                              stdlib_folder().string())),
            of_program("basic voices", "troupe-voice",
                       {"render", "--voices", "basic", "-o", folder_ / "a.wav"}, "Flite and eSpeak NG speak",
                       "install the packages libflite1, libespeak-ng1 and espeak-ng-data"),
            of_natural_voices(voices),
            of_program("pictures", "troupe-player", drawing("a.png", {"--at", "0"}),
                       "OpenGL draws, with or without a GPU",
                       "install the packages libegl1, libegl-mesa0, libopengl0 and libgl1-mesa-dri"),
            of_program("video", "troupe-player", drawing("a.mp4", {"--fps", "1", "--subtitles", "burn"}),
                       "MP4 is written, with subtitles",
                       "install FFmpeg's libraries with libx264, and the package fonts-dejavu-core"),
            of_tool("FBX and Draco", {program_folder() / "troupe-unpack"}, "those models are read",
                    "install the whole of Troupe, with libassimp and libdraco"),
            of_tool("PDF slides", {"pdftoppm", "-v"}, "pdftoppm draws their pages",
                    "install the package poppler-utils"),
            of_display()};
  }

 private:
  static constexpr unsigned most_seconds = 120;

  static Finding tried(std::string_view part, bool works, std::string use, std::string remedy) {
    return {part, works ? Health::works : Health::broken, std::move(works ? use : remedy)};
  }

  /// The script is new each time, so that no cache can answer for a voice that is gone.
  bool succeeds(std::vector<std::string> words, std::string_view voice = "") const {
    words.insert(words.begin() + 1, "-");
    words.insert(words.begin(),
                 {"env", "TROUPE_CACHE_DIR=" + (folder_ / "cache").string(), program_folder() / "troupe"});
    const std::string script = fmt::format("<AML><FA><TTS{}><Text>Hello.</Text></TTS></FA></AML>",
                                           voice.empty() ? "" : fmt::format(" voice=\"{}\"", voice));
    const Result<std::optional<FilterRun>> run = run_filter(std::move(words), script, most_seconds);
    return run && *run && (*run)->status == 0;
  }

  std::vector<std::string> drawing(std::string_view name, std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {"render", "--voices", "basic", "--size", "160x90", "-o", folder_ / name});
    return flags;
  }

  Finding of_program(std::string_view part, std::string_view program, std::vector<std::string> words,
                     std::string use, std::string remedy) const {
    if (Disk().kind(program_folder() / program) == PathKind::missing)
      return {part, Health::missing,
              fmt::format("{} is not beside troupe; install the whole of Troupe", program)};
    return tried(part, succeeds(std::move(words)), std::move(use), std::move(remedy));
  }

  static Finding of_tool(std::string_view part, std::vector<std::string> words, std::string use,
                         std::string remedy) {
    // This is the status with which the loader reports a missing library.
    constexpr int cannot_load = 127;
    const Result<std::optional<FilterRun>> run = run_filter(std::move(words), "", most_seconds);
    if (!run || !*run) return {part, Health::missing, std::move(remedy)};
    return tried(part, (*run)->status != cannot_load, std::move(use), std::move(remedy));
  }

  Finding of_natural_voices(const InstalledVoices& voices) const {
    constexpr std::string_view usual_speaker = "af_heart";
    std::vector<std::string> names;
    if (voices.has(VoiceEngine::kokoro, usual_speaker)) names.emplace_back("Kokoro");
    for (const PiperModel& model : voices.piper_models()) names.push_back(model.name);
    if (names.empty())
      return {"natural voices", Health::missing, "run 'troupe voices install', which fetches 370 MB"};
    const std::string_view tested = names.front() == "Kokoro" ? usual_speaker : names.front();
    return tried("natural voices", succeeds({"render", "-o", folder_ / "b.wav"}, tested),
                 fmt::format("{}, in {}", list_words(names, "and"), voices.folder().string()),
                 fmt::format("remove '{}', and run 'troupe voices install' again", voices.folder().string()));
  }

  static Finding of_display() {
    const bool has_one = std::getenv("DISPLAY") != nullptr || std::getenv("WAYLAND_DISPLAY") != nullptr;
    return {"display", has_one ? Health::works : Health::missing,
            has_one ? "there is one for 'troupe play'"
                    : "only 'troupe play' needs one; 'troupe render x.scene -o x.html' plays in a browser"};
  }

  Path folder_;
};

}  // namespace

Result<Verdict> doctor_command(const CommandLine& line) {
  std::error_code unusable;
  std::string folder = std::filesystem::temp_directory_path(unusable) / "troupe-doctor-XXXXXX";
  if (unusable || mkdtemp(folder.data()) == nullptr)
    return machine_error("no folder can be made for temporary files; set TMPDIR to one that can be written");
  const std::vector<Finding> findings = Examination(folder).findings(line.options.voices.installed);
  std::string text = fmt::format("troupe {}, in {}\n", program_version(), program_folder().string());
  for (const auto& [part, health, words] : findings)
    text += fmt::format("  {:<8} {:<15} {}\n", health_names[health], part, words);
  if (const Result<Verdict> printed = print_result(text); !printed) return printed.error();
  if (std::ranges::count(findings, Health::broken, &Finding::health) == 0) return Verdict::passed;
  return machine_error("a part that is installed does not work");
}

}  // namespace troupe
