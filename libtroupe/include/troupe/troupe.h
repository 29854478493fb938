#pragma once

// Troupe's public library: compile a script, perform it, read its poses and encode them as MPEG-4 FBA.
//
// Later releases keep programs that use this header compiling and working. They may add functions and
// enumerators, and fields at the end of a struct; a field's default keeps the earlier behaviour.
//
// Times are seconds. Space is metres with Y up; a lone actor starts at the origin, facing +Z. Any function
// may be called from any thread, and copies of a `Program` or a `Performance` share data that never changes.

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

// The CMake target troupe::troupe sets this to where that Troupe was built or installed.
#ifndef TROUPE_HOME
#define TROUPE_HOME ""
#endif

namespace troupe {
inline namespace v1 {

/// Such as `0.1.0`.
std::string_view version();

/// A failure that has no place in a script: a missing part of Troupe, or motion that a stream cannot hold.
/// An argument that is out of range throws `std::invalid_argument` instead.
class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Diagnostic {
  bool is_error = true;  ///< Otherwise a warning.
  std::string code;      ///< Such as `unknown-gesture`. Codes never change, but messages may.
  std::string message;
  std::filesystem::path file;
  int line = 0;    ///< From 1; 0 stands for the file as a whole.
  int column = 0;  ///< From 1, in code points.
  int end_line = 0;
  int end_column = 0;
  std::string text;  ///< As `troupe check` prints it, with the source line and any hints.
  std::string json;  ///< As one entry of `troupe check --format json`, with its notes and fixes.
};

struct CompileOptions {
  std::map<std::string, std::string> defines;          ///< As `-D NAME=VALUE`.
  std::vector<std::filesystem::path> include_folders;  ///< As `-I`.
  std::optional<std::uint64_t> seed;                   ///< As `--seed`.
  std::optional<std::filesystem::path> avatar;         ///< As `--avatar`.
  std::optional<std::filesystem::path> root;  ///< Only this folder and the standard library are read.
  bool estimate_speech = false;               ///< As `--quick`: no synthesiser is run.

  /// The folder that holds `bin/troupe-voice` and `share/troupe/stdlib`. Empty stands for the parent of the
  /// running program's folder.
  std::filesystem::path home = TROUPE_HOME;

  bool basic_voices = false;         ///< As `--voices basic`. Otherwise `$TROUPE_VOICES` decides.
  std::optional<std::string> scene;  ///< As `--scene`. A film is performed one scene at a time.
  std::vector<std::string> allowed;  ///< As `--allow`: the codes of warnings that are not reported.
};

/// A script with every time settled.
class Program {
 public:
  const std::string& name() const;
  double duration() const;
  double frame_rate() const;

  /// The names of a film's scenes and cards, in order. Any other program has none.
  std::vector<std::string> scenes() const;

  /// Their ids.
  std::vector<std::string> actors() const;

  /// What `troupe compile` writes. Clips and avatars are named relative to `folder`, where it is to be kept.
  std::string to_json(const std::filesystem::path& folder = ".") const;

 private:
  friend struct Access;
  struct State;

  explicit Program(std::shared_ptr<const State> state);

  std::shared_ptr<const State> state_;
};

struct Compilation {
  std::optional<Program> program;  ///< Present unless a diagnostic is an error.
  std::vector<Diagnostic> diagnostics;
};

/// Takes all that `troupe compile` does: a script, a scene, a compiled `.json`, or a lone clip or gesture.
/// Throws `Failure` where the standard library is missing, or the synthesiser will not run.
Compilation compile_file(const std::filesystem::path& file, const CompileOptions& options = {});

/// As if `text` were the content of `file`: diagnostics give that name, and other files are sought beside it.
/// XML is told by its root element, and any other format by the extension. A relative `file` counts from any
/// `root`.
Compilation compile_text(std::string_view text, const CompileOptions& options = {},
                         const std::filesystem::path& file = "<text>");

/// What `troupe check` finds in some files, and in the scripts under some folders. Unlike compiling, it also
/// warns of unused ids and parameters. Throws `std::invalid_argument` for a folder with no script in it.
std::vector<Diagnostic> check_files(const std::vector<std::filesystem::path>& paths,
                                    const CompileOptions& options = {});

/// The same for a text, which is read as `compile_text` reads it.
std::vector<Diagnostic> check_text(std::string_view text, const CompileOptions& options = {},
                                   const std::filesystem::path& file = "<text>");

/// An H-Anim joint.
struct JointInfo {
  std::string name;
  std::optional<std::size_t> parent;  ///< Its index, which is always lower. The root has none.
};

/// In the order of `Pose::joints`.
const std::vector<JointInfo>& joints();

/// Throws `std::invalid_argument` for a name that is not among `joints()`.
std::size_t joint_index(std::string_view name);

/// A joint in the world.
struct JointPose {
  std::array<float, 3> position{};
  std::array<float, 4> rotation{0, 0, 0, 1};  ///< From the neutral pose, as a unit quaternion: x, y, z, w.
};

/// One actor at one moment. MPEG-4's parameter N has the index N - 1, and is an offset from the neutral pose.
struct Pose {
  std::vector<JointPose> joints;
  std::array<float, 68> faps{};   ///< Each in the standard's unit. FAPs 1 and 2 are played through the rest.
  std::array<float, 186> baps{};  ///< Radians about the standard's axes; metres for BAPs 181 to 183.
};

/// Apple's names for ARKit's 52 face shapes, such as `jawOpen`, in the order of an `.arkit.csv` file's
/// columns.
const std::vector<std::string>& arkit_names();

/// The weight of each of those in a pose's face, from 0 to 1.
std::vector<float> arkit_weights(const Pose& pose);

struct PerformanceOptions {
  bool idle = true;                 ///< False is `--no-idle`.
  bool in_place = false;            ///< As `--in-place`.
  std::optional<float> liveliness;  ///< As `--liveliness`: from 0 to 1.
};

enum class FbaDialect { visage, epfl, greta };
enum class FbaParts { both, face, body };

struct FbaOptions {
  std::optional<double> frame_rate;  ///< From 1 to 240; by default the program's.
  FbaDialect dialect = FbaDialect::visage;
  FbaParts parts = FbaParts::both;
  int face_quantiser = 4;  ///< From 0 to 31; higher is coarser.
  int body_quantiser = 1;
  double intra_interval = 5;  ///< The time between I planes.
};

/// A program made ready to play, as `troupe render` plays it.
class Performance {
 public:
  /// Runs the scene's directors: dialogue, gatherings, roles and attitudes. Throws `Failure` where they fail.
  explicit Performance(const Program& program, const PerformanceOptions& options = {});

  /// With the directors' cues, which may have made it longer.
  const Program& program() const;

  /// The time of each frame that `troupe render` makes. The rate runs from 1 to 240, and is by default the
  /// program's.
  std::vector<double> frame_times(std::optional<double> frame_rate = std::nullopt) const;

  /// Any time from 0 to the duration, in any order. Throws `std::invalid_argument` for an unknown actor. A
  /// time outside the performance is taken as its nearer end.
  Pose pose_at(std::string_view actor, double time) const;

  /// The bytes of an `.fba` file of the whole performance.
  std::vector<std::uint8_t> encode_fba(std::string_view actor, const FbaOptions& options = {}) const;

 private:
  struct State;

  std::shared_ptr<const State> state_;
};

}  // namespace v1
}  // namespace troupe
