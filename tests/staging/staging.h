#pragma once

#include <gtest/gtest.h>

#include "compiler/driver/compiler.h"
#include "runtime/body/kinematics.h"
#include "runtime/motion/performance.h"

/// Compiles and performs scripts that a test holds in memory.
namespace troupe::testing {

/// Says each word in exactly half a second, as `aa`, so that times can be worked out by hand.
class MetronomeVoices final : public Voices {
 public:
  Result<Utterance> utter(const SpeechRequest& request, SpeechNeed need,
                          const std::stop_token& stop) const override;
};

class Stage {
 public:
  Stage();

  Stage& with(const Path& path, std::string bytes);

  /// Compiles `script` as `main.aml`.
  Compilation compile(std::string script);
  Compilation compile_file(const Path& path) const;

  /// Throws, with the diagnostics, if the script has errors.
  Program program(std::string script);
  Performance perform(std::string script, const PerformanceOptions& how = {.idle = false});

  const FileSystem& files() const { return files_; }

  CompileOptions options;

 private:
  Disk disk_;
  OverlayFiles files_{disk_};
  MetronomeVoices voices_;
};

/// Each wraps markup in the element that it is named for.
std::string aml(std::string_view content);
std::string body(std::string_view tracks);
std::string face(std::string_view tracks);
std::string track(std::string_view actions);
std::string tag(std::string_view name, std::string_view content, std::string_view attributes = "");

std::string clip(std::string_view file, std::string_view more = "", std::string_view attributes = "");
std::string walk(const std::vector<Vector2>& points, std::string_view more = "",
                 std::string_view attributes = "");
std::string wait(std::string_view duration, std::string_view more = "", std::string_view attributes = "");
std::string aimed(std::string_view action, const Vector3& target, std::string_view more = "");

/// A `.bap` file at `rate` frames/s. Each frame lists the values of `baps` in degrees, or in metres.
std::string bap_text(const std::vector<Bap>& baps, const std::vector<std::vector<double>>& frames,
                     int rate = 25);

/// One that holds those values for `seconds`.
std::string constant_bap(const std::vector<Bap>& baps, const std::vector<double>& values, int seconds = 2);

/// The names of the codes, in order, with a space between.
std::string codes_of(const Compilation& compilation);

const Cue& cue_named(const Program& program, std::string_view id);

/// Of the first actor.
float degrees_at(const Performance& performance, double seconds, Bap bap);
Vector3 joint_at(const Performance& performance, double seconds, Joint joint);

}  // namespace troupe::testing
