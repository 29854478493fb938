#include "tests/compiler/gesture/gesture_bench.h"

#include <fmt/core.h>

#include "tests/support/places.h"

namespace troupe::testing {
namespace {

Compilation compile_among(const Path& path, std::string_view script, std::string_view own_gesture) {
  const Disk disk;
  OverlayFiles files(disk);
  files.add("/rehearsal/script.aml", std::string(script));
  files.add("/rehearsal/own.gesture", std::string(own_gesture));
  const EstimatedVoices voices;
  return Compiler({.stdlib = source_folder() / "stdlib", .jobs = 1}, files, voices).compile(path);
}

}  // namespace

std::vector<std::string> library_gestures(std::string_view category) {
  std::vector<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(source_folder() / "stdlib/gestures")) {
    if (category.empty() ||
        read_file(entry.path()).find(fmt::format("category=\"{}\"", category)) != std::string::npos)
      names.push_back(entry.path().stem().string());
  }
  std::ranges::sort(names);
  return names;
}

std::string gesture_xml(std::string_view name, std::string_view more) {
  return fmt::format("<GestureAction><Name>{}</Name>{}</GestureAction>", name, more);
}

std::string posture_xml(std::string_view name, std::string_view more) {
  return fmt::format("<PostureAction><Name>{}</Name>{}</PostureAction>", name, more);
}

Compilation compile_gesture(std::string_view text) {
  return compile_among("/rehearsal/own.gesture", {}, text);
}

Performance perform(const GestureBench& rehearsal) {
  std::string tracks;
  for (const std::string& track : rehearsal.tracks)
    tracks += fmt::format("<BodyAnimationTrack>{}</BodyAnimationTrack>", track);
  const std::string script = fmt::format("<AML>{}<BA><ABML>{}</ABML></BA></AML>", rehearsal.figure, tracks);
  Compilation compilation = compile_among("/rehearsal/script.aml", script, rehearsal.own_gesture);
  if (!compilation.program) {
    std::string messages;
    for (const Diagnostic& each : compilation.diagnostics)
      messages += fmt::format("{}: {}\n", each.location.file.string(), each.message);
    throw std::runtime_error(messages);
  }
  return Performance(std::move(*compilation.program), {.idle = rehearsal.idle});
}

const Cue& first_cue(const Performance& performance) { return performance.program().actors[0].cues.front(); }

Vector3 position_at(const Performance& performance, Joint joint, Time time) {
  return frame_of(performance.skeleton(0), performance.pose_at(0, time).body, joint).position;
}

}  // namespace troupe::testing
