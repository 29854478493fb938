#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "compiler/source/printing.h"
#include "player/serve/ensemble.h"
#include "player/serve/session.h"
#include "runtime/formats/program_file.h"
#include "tests/staging/staging.h"
#include "tests/support/places.h"

namespace troupe::testing {

inline constexpr std::string_view two_actors = R"(<Scene><Prop id="box" kind="box" in_hand="ana"/>
  <Actor id="ana" x="0" z="0" heading="0"/><Actor id="ben" gender="male" x="2" z="2" heading="-135"/></Scene>)";

inline std::string moves(std::string_view actions) { return aml(body(track(actions))); }
inline std::string makes(std::string_view gesture) {
  return moves(tag("GestureAction", tag("Name", gesture)));
}

/// A stage whose clock the test moves, and which keeps every pose that it has shown.
class LiveStage {
 public:
  explicit LiveStage(std::string_view scene = two_actors)
      : compiler({.stdlib = source_folder() / "stdlib"}, disk_, voices_), stage(opening(scene), compiler) {}

  /// Gives the codes of a script that is refused.
  std::string send(std::uint32_t actor, std::string text, Joining joining) {
    const auto faults = stage.perform({folder / "<script>", std::move(text), Id<Actor>{actor}}, joining,
                                      [](const live::Revision&, Time, std::span<const Diagnostic>) {});
    return faults ? codes_of({.diagnostics = *faults}) : "";
  }

  void play(int frames) {
    for (int i = 0; i < frames; ++i) {
      if (live::Ensemble* ensemble = stage.ensemble()) ensemble->act();
      stage.show_next_frame();
      const live::Frame frame = stage.now();
      shown.resize(frame.program().actors.size());
      for (std::size_t actor = 0; actor < shown.size(); ++actor)
        shown[actor].push_back(frame.revision->performance.pose_at(actor, frame.time()));
    }
  }

  /// By way of the file that a save writes.
  Performance replay() {
    const Result<Program> run = stage.whole_run();
    Result<Program> read = run ? read_program(write_program(*run, folder.path()), folder.path(), disk_) : run;
    if (!read) throw std::runtime_error(read.error().message);
    return Performance(std::move(*read));
  }

  std::size_t cues_held() const {
    const live::Frame frame = stage.now();
    std::size_t count = 0;
    for (const Actor& actor : frame.program().actors) count += actor.cues.size();
    return count;
  }

 private:
  Program opening(std::string_view scene) const {
    Compilation compiled = compiler.compile(folder.write("stage.scene", scene));
    if (!compiled.program) throw std::runtime_error(diagnostics_text(compiled.diagnostics));
    return std::move(*compiled.program);
  }

  Disk disk_;
  MetronomeVoices voices_;

 public:
  ScratchFolder folder;
  Compiler compiler;
  live::Stage stage;
  std::vector<std::vector<Pose>> shown;  ///< By actor and frame.
};

}  // namespace troupe::testing
