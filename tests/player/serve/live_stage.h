#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "compiler/source/printing.h"
#include "player/serve/hosted_directors.h"
#include "player/serve/session.h"
#include "runtime/formats/program_file.h"
#include "tests/staging/staging.h"
#include "tests/support/places.h"

namespace troupe::testing {

inline constexpr std::string_view two_actors = R"(<Scene><Prop id="box" kind="box" in_hand="ana"/>
  <Actor id="ana" x="0" z="0" heading="0"/><Actor id="ben" gender="male" x="2" z="2" heading="-135"/></Scene>)";

inline constexpr std::string_view three_members = R"(<SIML><SocialAgent><Name>Ana</Name></SocialAgent>
  <SocialAgent><Name>Ben</Name></SocialAgent><SocialAgent><Name>Cy</Name></SocialAgent></SIML>)";

inline constexpr std::string_view with_attitudes = R"(<Scene><Import file="demeanour/attitudes.demeanour"/>
  <Actor id="ana" x="0" z="0"/><Actor id="ben" x="1" z="1"/></Scene>)";

inline std::string moves(std::string_view actions) { return aml(body(track(actions))); }
inline std::string makes(std::string_view gesture) {
  return moves(tag("GestureAction", tag("Name", gesture)));
}

/// A stage whose clock the test moves, and which keeps every pose that it has shown.
class LiveStage {
 public:
  explicit LiveStage(std::string_view scene = two_actors)
      : compiler({.stdlib = source_folder() / "stdlib"}, disk_, voices_),
        stage(opening(scene), compiler, group_in(scene)) {}

  /// Gives the codes of a script that is refused.
  std::string send(std::uint32_t actor, std::string text, Joining joining) {
    const auto faults = stage.perform({folder / "<script>", std::move(text), Id<Actor>{actor}}, joining,
                                      live::PendingScript(stage.number_request(), {}),
                                      [](const live::Revision&, Time, std::span<const Diagnostic>) {});
    return faults ? codes_of({.diagnostics = *faults}) : "";
  }

  void play(int frames) {
    for (int i = 0; i < frames; ++i) {
      stage.update_directors(live::Voicing::awaited);
      stage.show_next_frame();
      const live::StageFrame frame = stage.now();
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
    const live::StageFrame frame = stage.now();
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

  std::unique_ptr<LiveGroup> group_in(std::string_view scene) const {
    if (!scene.starts_with("<SIML")) return nullptr;
    return std::move(*LiveGroup::create(opening(scene), {}, social::Mode::evolution, compiler));
  }

  Disk disk_;
  MetronomeVoices voices_;

 public:
  ScratchFolder folder;
  Compiler compiler;
  live::Stage stage;
  std::vector<std::vector<Pose>> shown;  ///< By actor and frame.
};

/// Empty where the saved run gives exactly the poses that were shown.
inline std::string first_difference(LiveStage& live) {
  const Performance replay = live.replay();
  for (std::size_t frame = 0; frame < live.shown[0].size(); ++frame) {
    for (std::size_t actor = 0; actor < live.shown.size(); ++actor) {
      const Time time = FrameRate().time_of(static_cast<std::int64_t>(frame));
      const Pose pose = replay.pose_at(actor, time);
      const Pose& shown = live.shown[actor][frame];
      if (pose.body == shown.body && pose.face == shown.face) continue;
      const auto body = std::ranges::mismatch(pose.body, shown.body);
      std::string told =
          body.in1 == pose.body.end()
              ? fmt::format("the face of actor {} differs at {}s\n", actor, to_seconds(time))
              : fmt::format("parameter {} of actor {} differs by {} at {}s\n", body.in1 - pose.body.begin(),
                            actor, *body.in1 - *body.in2, to_seconds(time));
      for (const Cue& cue : replay.program().actors[actor].cues) {
        if (cue.start > time + std::chrono::seconds(2) || cue.end < time - std::chrono::seconds(4)) continue;
        told += fmt::format("{} {} at priority {}: {:.3f} (feet {:.3f}) to {:.3f}{}\n", name_of(cue.action),
                            describe(cue, replay.program().library), cue.priority, to_seconds(cue.start),
                            to_seconds(sets_off(cue)), to_seconds(cue.end),
                            cue.interruption ? ", interrupted" : "");
      }
      return told;
    }
  }
  return {};
}

inline void ask(live::Session& session, const Result<std::string>& line) {
  if (const std::optional<live::Request> request = session.read(line)) session.answer(*request);
}

/// All that one client is told, from its greeting on. A request that is a text is sent as it is.
inline std::vector<live::Json> messages_after(LiveStage& live, const live::Settings& settings,
                                              const std::vector<live::Json>& requests) {
  std::string heard;
  {
    const std::atomic<bool> stopping = false;
    live::Session session(
        live.stage, settings, [&](std::string_view lines) { return heard.append(lines), true; }, stopping);
    for (const live::Json& request : requests)
      ask(session, request.is_string() ? request.get<std::string>() : request.dump());
  }
  std::vector<live::Json> messages;
  std::istringstream lines(heard);
  for (std::string line; std::getline(lines, line);) messages.push_back(live::Json::parse(line));
  return messages;
}

inline std::vector<live::Json> of_type(std::vector<live::Json> messages, std::string_view type) {
  std::erase_if(messages, [&](const live::Json& message) { return message["type"] != type; });
  return messages;
}

inline live::Json advance(double seconds) { return {{"type", "advance"}, {"by", seconds}}; }

}  // namespace troupe::testing
